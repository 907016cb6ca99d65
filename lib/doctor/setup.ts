// The files from which the client takes hooks in one project.

import { pluginFolders } from "../contract/client-plugins.ts";
import { type SettingsLevel, settingsFiles } from "../contract/client-settings.ts";
import { readSettings } from "../contract/settings-faults.ts";
import { join } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { exists } from "../system/read-files.ts";
import { asObject, type JsonObject } from "../text/json.ts";
import type { JsonFile } from "../text/jsonc.ts";
import { type Finding, fault } from "./finding.ts";

export interface Source {
  level: SettingsLevel | "plugin";
  path: string;
  file: JsonFile;
  pluginRoot?: string;
}

export interface Setup {
  project: string;
  /** Settings from weakest to strongest, then plugins. */
  sources: Source[];
  /** For the files that could not be read. */
  findings: Finding[];
}

/** The entries of an object such as `env`, with each stronger file's laid over the weaker ones'. */
export const merged = (sources: Source[], key: string): JsonObject =>
  Object.assign({}, ...sources.filter(({ pluginRoot }) => !pluginRoot).map(({ file }) => asObject(file.value[key])));

export function readSetup(project: string, pluginDirs: string[], managed?: string): Setup {
  const setup: Setup = { project, sources: [], findings: [] };
  const read = (level: Source["level"], path: string, pluginRoot?: string) => {
    try {
      if (exists(path)) setup.sources.push({ level, path, file: readSettings(path), pluginRoot });
    } catch (error) {
      const [, line = "", problem = ""] = /^(?:( line \d+):)? ?(.*)/s.exec(messageOf(error).replace(path, "")) ?? [];
      const fix = "Make it plain JSON in UTF-8. Until then, none of its hooks or other settings apply.";
      setup.findings.push(fault("invalid-json", path + line, problem.replace(/^is /, "This is "), fix));
    }
  };
  for (const { level, path } of settingsFiles(project, managed)) read(level, path);
  for (const root of new Set([...pluginFolders(merged(setup.sources, "enabledPlugins"), project), ...pluginDirs]))
    read("plugin", join(root, "hooks/hooks.json"), root);
  return setup;
}
