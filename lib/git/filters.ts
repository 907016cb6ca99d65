// Even `git status` runs a clean filter, on a file whose time has changed, and git has no switch for all of them.
// Asking git for their names would double the cost of a call. Turning off a filter that does not apply is harmless,
// so it is enough to collect every name in the config files, whatever conditions surround it.
import { dirname, join, resolve } from "../deps/path.ts";
import { hasCode } from "../system/errors.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { findRepository } from "./repository.ts";

const FILTER_SECTION = /\[filter(?:\s+"((?:[^"\\\n]|\\.)*)"|\.([\w.-]+))\]/gi;
const PATH_VALUE = /(?:^|\])[ \t]*path[ \t]*=[ \t]*(?:"([^"\n]*)"|([^#;\n]*))/gim;
/** Git's own limit on nested includes. */
const DEEPEST_INCLUDE = 10;

/** Git must be given this variable, with no value. */
export const EMPTY_VARIABLE = "BATON_EMPTY";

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
  return Array.from(text.matchAll(PATH_VALUE), ([, quoted, bare]) => (quoted ?? bare ?? "").trim())
    .map((path) => (path.startsWith("~/") ? `${runtime.env("HOME")}${path.slice(1)}` : path))
    .map((path) => resolve(dirname(file), path));
}

function machineConfigs(): string[] {
  const home = runtime.env("HOME") ?? "/";
  return [
    runtime.env("GIT_CONFIG_SYSTEM") || "/etc/gitconfig",
    ...(runtime.platform === "darwin" ? ["/opt/homebrew/etc/gitconfig", "/usr/local/etc/gitconfig"] : []),
    runtime.env("GIT_CONFIG_GLOBAL") || join(home, ".gitconfig"),
    join(runtime.env("XDG_CONFIG_HOME") || join(home, ".config"), "git/config"),
  ];
}

/** With those of its submodules, into which `git status` descends. */
function repositoryConfigs(top: string): string[] {
  const configs: string[] = [];
  const folders = new Set([top]);
  for (const folder of folders) {
    const repository = findRepository(folder);
    if (!repository) continue;
    configs.push(join(repository.commonDir, "config"), join(repository.gitDir, "config.worktree"));
    const list = join(repository.worktree, ".gitmodules");
    for (const submodule of pathsIn(configText(list), list)) folders.add(realFolder(submodule));
  }
  return configs;
}

function filterNames(files: string[], depth = 0): string[] {
  if (depth > DEEPEST_INCLUDE) return [];
  return [...new Set(files)].flatMap((file) => {
    const text = configText(file);
    const names = Array.from(
      text.matchAll(FILTER_SECTION),
      ([, quoted, dotted]) => quoted?.replace(/\\(.)/g, "$1") ?? dotted?.toLowerCase() ?? "",
    );
    return [...names, ...filterNames(pathsIn(text, file), depth + 1)];
  });
}

/** The options with which git runs no filter in the repository at `folder`. */
export function withoutFilters(folder: string): string[] {
  const names = new Set(filterNames([...machineConfigs(), ...repositoryConfigs(folder)]));
  // `-c` would end the key at an "=" in the name. Git knows the other way from 2.31, and before that refuses to run.
  const turnOff = (key: string) => (key.includes("=") ? [`--config-env=${key}=${EMPTY_VARIABLE}`] : ["-c", `${key}=`]);
  return [...names].flatMap((name) =>
    ["clean", "smudge", "process", "required"].flatMap((key) => turnOff(`filter.${name}.${key}`)),
  );
}
