// Whether the client is running another copy of Baton for an event, as far as its settings tell.
import { join } from "../deps/path.ts";
import { isProgram } from "../system/path-lookup.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { batonDir, COPY_PATH, claudeDir, projectDir } from "../system/standard-folders.ts";
import { asObject, asObjects, asString, type JsonObject } from "../text/json.ts";
import { clientPid, isUnattended } from "./client.ts";
import { pluginFolders } from "./client-plugins.ts";
import { clientOption, type SettingsLevel, settingsFiles, settingsIn } from "./client-settings.ts";
import type { CommonFields, EventName } from "./events.ts";
import { faultsIn } from "./settings-faults.ts";
import { EVENT_TABLE } from "./table.ts";

export type CopyLevel = "user" | "project" | "plugin";

interface Copy {
  folder: string;
  /** Those that could register it. */
  settings: JsonObject[];
}

/** The SDK and `claude -p` are often told to leave some settings out. Undefined when all are read. */
async function settingSources(): Promise<string | undefined> {
  if (runtime.platform === "linux") return clientOption(clientPid(), "--setting-sources");
  if (!isUnattended()) return undefined;
  const { stdout } = await runtime.run(["ps", "-ww", "-o", "args=", "-p", String(clientPid())], { timeoutMs: 2000 });
  return / --setting-sources[ =](\S*)/.exec(stdout)?.[1];
}

async function loadedSettings(project: string, ...levels: SettingsLevel[]): Promise<JsonObject[]> {
  const sources = (await settingSources())?.split(",").map((name) => name.trim());
  return settingsFiles(project)
    .filter(({ level }) => levels.includes(level) && (sources?.includes(level) ?? true))
    .map(({ path }) => settingsIn(path));
}

const isDropped = (settings: JsonObject): boolean => faultsIn(settings).some(({ dropsFile }) => dropsFile);

async function copiesAt(level: CopyLevel, project: string): Promise<Copy[]> {
  if (level === "user")
    return [{ folder: join(claudeDir(), COPY_PATH), settings: await loadedSettings(project, "user") }];
  if (level === "project") {
    return [
      { folder: join(project, ".claude", COPY_PATH), settings: await loadedSettings(project, "project", "local") },
    ];
  }
  const all = await loadedSettings(project, "user", "project", "local");
  const switches = (files: JsonObject[]): JsonObject =>
    Object.assign({}, ...files.map(({ enabledPlugins }) => asObject(enabledPlugins)));
  const batons = Object.entries(switches(all)).filter(([id]) => id.startsWith("baton@"));
  if (batons.length === 0 || all.some(isDropped)) return [];
  return pluginFolders(Object.fromEntries(batons), project).map((folder) => ({
    folder,
    settings: [settingsIn(join(folder, "hooks/hooks.json"))],
  }));
}

function registers(settings: JsonObject, name: EventName, ending: string, event: CommonFields): boolean {
  const subject = asString(asObject(event).tool_name ?? asObject(event).command_name ?? asObject(event).source);
  const matches = (matcher: string) => ["", "*"].includes(matcher) || new RegExp(`^(?:${matcher})$`).test(subject);
  const groups = asObjects(asObject(settings.hooks)[name]).filter(({ matcher }) => matches(asString(matcher)));
  const hooks = groups.flatMap(({ hooks }) => asObjects(hooks)).filter((hook) => !hook.if && !hook.async);
  return hooks.some(({ command }) => asString(command).replace(/["']$/, "").endsWith(ending)) && !isDropped(settings);
}

/** The other copies at this level that the client is running for this event. */
export async function runningCopies(level: CopyLevel, name: EventName, event: CommonFields): Promise<string[]> {
  const script = EVENT_TABLE.find((row) => row.event === name)?.script;
  if (!script) return [];
  const ending = `${level === "plugin" ? "" : `/${COPY_PATH}`}/hooks/${script}`;
  const isRunning = ({ folder, settings }: Copy) =>
    isProgram(join(folder, "hooks", script)) &&
    realFolder(folder) !== realFolder(batonDir()) &&
    settings.some((file) => registers(file, name, ending, event));
  return (await copiesAt(level, projectDir(event.cwd))).filter(isRunning).map(({ folder }) => folder);
}
