// The client's own records of its plugins. They are internal to it, so what does not fit is passed over.
import { join, resolve } from "../deps/path.ts";
import { readText } from "../system/read-files.ts";
import { claudeDir } from "../system/standard-folders.ts";
import { asObject, asObjects, asString, type JsonObject, parseObject } from "../text/json.ts";

const readObject = (...path: string[]): JsonObject => parseObject(readText(join(...path)) ?? "") ?? {};

/** A plugin of a local marketplace runs from there, not from the client's copy of it. */
function localFolder(id: string): string | undefined {
  const [name, marketplace = ""] = id.split("@");
  const { source, path } = asObject(
    asObject(readObject(claudeDir(), "plugins/known_marketplaces.json")[marketplace]).source,
  );
  if (source !== "directory") return undefined;
  const { plugins } = readObject(asString(path), ".claude-plugin/marketplace.json");
  const folder = asString(asObjects(plugins).find((plugin) => plugin.name === name)?.source);
  return folder ? resolve(asString(path), folder) : undefined;
}

export function pluginFolders(enabled: JsonObject, project: string): string[] {
  const { plugins } = readObject(claudeDir(), "plugins/installed_plugins.json");
  return Object.entries(enabled).flatMap(([id, isOn]) => {
    const installs = isOn ? asObjects(asObject(plugins)[id]) : [];
    const here = installs.findLast(({ projectPath }) => !projectPath || projectPath === project);
    return (here && (localFolder(id) ?? asString(here.installPath))) || [];
  });
}
