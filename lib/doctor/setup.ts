// The files from which the client takes hooks in one project.
import { join } from "../deps/path.ts";
import { readSettings } from "../install/validity.ts";
import { messageOf } from "../system/errors.ts";
import { exists, listFolder, realFolder } from "../system/files.ts";
import { claudeDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, type JsonObject } from "../text/json.ts";
import type { JsonFile } from "../text/jsonc.ts";
import { type Finding, fault } from "./finding.ts";
import { pluginFolders } from "./plugins.ts";

export interface Source {
  level: "user" | "project" | "local" | "managed" | "plugin";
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

const managedDir = (): string =>
  runtime.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

function settingsFiles(project: string, managed: string): [Source["level"], string][] {
  const dropIns = join(managed, "managed-settings.d");
  const parts = listFolder(dropIns).filter((name) => name.endsWith(".json"));
  const all: [Source["level"], string][] = [
    ["user", join(claudeDir(), "settings.json")],
    ["project", join(project, ".claude/settings.json")],
    ["local", join(project, ".claude/settings.local.json")],
    ["managed", join(managed, "managed-settings.json")],
    ...parts.sort().map((name): [Source["level"], string] => ["managed", join(dropIns, name)]),
  ];
  // In the home folder, the project's settings are the user's.
  return all.filter(([, path], at) => all.findIndex(([, other]) => realFolder(other) === realFolder(path)) === at);
}

/** The entries of an object such as `env`, with each stronger file's laid over the weaker ones'. */
export const merged = (sources: Source[], key: string): JsonObject =>
  Object.assign({}, ...sources.filter(({ pluginRoot }) => !pluginRoot).map(({ file }) => asObject(file.value[key])));

export function readSetup(project: string, pluginDirs: string[], managed = managedDir()): Setup {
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
  for (const [level, path] of settingsFiles(project, managed)) read(level, path);
  for (const root of new Set([...pluginFolders(merged(setup.sources, "enabledPlugins"), project), ...pluginDirs]))
    read("plugin", join(root, "hooks/hooks.json"), root);
  return setup;
}
