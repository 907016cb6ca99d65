// Even `git status` runs a clean filter, on a file whose time has changed, and git has no switch for all of them.
// Asking git for their names would double the cost of a call. Turning off a filter that does not apply is harmless,
// so it is enough to collect every name in the config files, whatever conditions surround it.
import { gitConfigTexts } from "./config-files.ts";

const FILTER_SECTION = /\[filter(?:\s+"((?:[^"\\\n]|\\.)*)"|\.([\w.-]+))\]/gi;

/** Git must be given this variable, with no value. */
export const EMPTY_VARIABLE = "BATON_EMPTY";

function filterNames(config: string): string[] {
  if (!config.toLowerCase().includes("[filter")) return [];
  return Array.from(
    config.matchAll(FILTER_SECTION),
    ([, quoted, dotted]) => quoted?.replace(/\\(.)/g, "$1") ?? dotted?.toLowerCase() ?? "",
  );
}

/** The options with which git runs no filter in the repository at `folder`. */
export function withoutFilters(folder: string): string[] {
  // `git status` descends into submodules.
  const names = new Set(gitConfigTexts(folder, { withSubmodules: true }).flatMap(filterNames));
  // `-c` would end the key at an "=" in the name. Git knows the other way from 2.31, and before that refuses to run.
  const turnOff = (key: string) => (key.includes("=") ? [`--config-env=${key}=${EMPTY_VARIABLE}`] : ["-c", `${key}=`]);
  return [...names].flatMap((name) =>
    ["clean", "smudge", "process", "required"].flatMap((key) => turnOff(`filter.${name}.${key}`)),
  );
}
