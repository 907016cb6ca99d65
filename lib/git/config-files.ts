// The text of git's config files. Asking git for a setting would cost as much as a whole event.
import { dirname, join, resolve } from "../deps/path.ts";
import { hasCode } from "../system/errors.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { findRepository } from "./repository.ts";

const PATH_VALUE = /(?:^|\])[ \t]*path[ \t]*=((?:"(?:[^"\\\n]|\\.)*"|[^"#;\n])*)/gim;
/** Git's own limit on nested includes. */
const DEEPEST_INCLUDE = 10;

function configText(path: string): string {
  try {
    return readText(path) ?? "";
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM", "EISDIR", "ELOOP", "ENAMETOOLONG")) return "";
    throw error;
  }
}

/** The values of `path`: the includes of a config, or the folders of a `.gitmodules`. */
function pathsIn(text: string, file: string): string[] {
  if (!text.toLowerCase().includes("path")) return [];
  return Array.from(text.matchAll(PATH_VALUE), ([, value = ""]) => value.trim().replace(/\\(.)|"/g, "$1"))
    .map((path) => (path.startsWith("~/") ? `${runtime.env("HOME")}${path.slice(1)}` : path))
    .map((path) => resolve(dirname(file), path));
}

function withIncludes(files: string[], depth = 0): string[] {
  if (depth > DEEPEST_INCLUDE) return [];
  return [...new Set(files)].flatMap((file) => {
    const text = configText(file);
    return text ? [text, ...withIncludes(pathsIn(text, file), depth + 1)] : [];
  });
}

function machineConfigs(): string[] {
  const home = runtime.env("HOME") ?? "";
  return [
    runtime.env("GIT_CONFIG_SYSTEM") || "/etc/gitconfig",
    ...(runtime.platform === "darwin" ? ["/opt/homebrew/etc/gitconfig", "/usr/local/etc/gitconfig"] : []),
    `${runtime.env("XDG_CONFIG_HOME") || `${home}/.config`}/git/config`,
    runtime.env("GIT_CONFIG_GLOBAL") || `${home}/.gitconfig`,
  ];
}

/** The folders that a work tree's `.gitmodules` names. They need not be checked out, or even lie inside it. */
export function submoduleFolders(worktree: string): string[] {
  const list = join(worktree, ".gitmodules");
  return pathsIn(configText(list), list);
}

function repositoryConfigs(top: string, withSubmodules: boolean): string[] {
  const configs: string[] = [];
  const folders = new Set([top]);
  for (const folder of folders) {
    const repository = findRepository(folder);
    if (!repository) continue;
    configs.push(`${repository.commonDir}/config`, `${repository.gitDir}/config.worktree`);
    if (withSubmodules) for (const inner of submoduleFolders(repository.worktree)) folders.add(realFolder(inner));
  }
  return configs;
}

/** Every config that may apply in `folder`, from the weakest to the strongest. An include counts whatever its condition. */
export function gitConfigTexts(folder: string, { withSubmodules = false } = {}): string[] {
  return withIncludes([...machineConfigs(), ...repositoryConfigs(folder, withSubmodules)]);
}
