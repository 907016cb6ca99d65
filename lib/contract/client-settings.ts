// Claude Code's own settings: which files it reads, and what they hold.
import { join } from "../deps/path.ts";
import { listFolder, readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { claudeDir } from "../system/standard-folders.ts";
import { type JsonObject, parseObject } from "../text/json.ts";

export type SettingsLevel = "user" | "project" | "local" | "managed";

export interface SettingsFile {
  level: SettingsLevel;
  path: string;
}

export const managedSettingsDir = (): string =>
  runtime.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** From the weakest to the strongest. They need not exist. */
export function settingsFiles(project: string, managed = managedSettingsDir()): SettingsFile[] {
  const dropIns = join(managed, "managed-settings.d");
  const parts = listFolder(dropIns).filter((name) => name.endsWith(".json"));
  const all: SettingsFile[] = [
    { level: "user", path: join(claudeDir(), "settings.json") },
    { level: "project", path: join(project, ".claude/settings.json") },
    { level: "local", path: join(project, ".claude/settings.local.json") },
    { level: "managed", path: join(managed, "managed-settings.json") },
    ...parts.sort().map((name): SettingsFile => ({ level: "managed", path: join(dropIns, name) })),
  ];
  // In the home folder, the project's settings are the user's.
  const places = all.map(({ path }) => realFolder(path));
  return all.filter((_, at) => places.indexOf(places[at] ?? "") === at);
}

/** Empty for a file that is absent or is not plain JSON, since the client then ignores it too. */
export const settingsIn = (path: string): JsonObject => parseObject(readText(path) ?? "") ?? {};

/** The top-level keys of the files of these levels, with the stronger laid over the weaker. */
export function clientSettings(project: string, ...levels: SettingsLevel[]): JsonObject {
  const files = settingsFiles(project).filter(({ level }) => levels.length === 0 || levels.includes(level));
  return Object.assign({}, ...files.map(({ path }) => settingsIn(path)));
}

/** The value that the client was given for an option. Only Linux shows it without starting a program. */
export function clientOption(pid: number, name: `--${string}`): string | undefined {
  return new RegExp(`\0${name}[\0=]([^\0]*)`).exec(readText(`/proc/${pid}/cmdline`) ?? "")?.[1];
}
