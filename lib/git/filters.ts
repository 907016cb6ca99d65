// Even `git status` runs a clean filter, on a file whose time has changed, and git has no switch for all of them.
// Asking git for their names would double the cost of a call. Turning off a filter that does not apply is harmless,
// so it is enough to collect every name in the config files, whatever conditions surround it.
import { gitConfigTexts } from "./config-files.ts";

const FILTER_SECTION = /\[filter(?:\s+"((?:[^"\\\n]|\\.)*)"|\.([\w.-]+))\]/gi;

/** Git must be given this variable, with no value. */
export const EMPTY_VARIABLE = "BATON_EMPTY";

function namesIn(config: string): string[] {
  if (!config.toLowerCase().includes("[filter")) return [];
  return Array.from(
    config.matchAll(FILTER_SECTION),
    ([, quoted, dotted]) => quoted?.replace(/\\(.)/g, "$1") ?? dotted?.toLowerCase() ?? "",
  );
}

/** Git descends into submodules, so theirs count. */
export const filterNames = (folder: string): string[] => [
  ...new Set(gitConfigTexts(folder, { withSubmodules: true }).flatMap(namesIn)),
];

/** The options with which git runs no filter in the repository at `folder`. */
export function withoutFilters(folder: string): string[] {
  // `-c` would end the key at an "=" in the name. Git knows the other way from 2.31, and before that refuses to run.
  const turnOff = (key: string) => (key.includes("=") ? [`--config-env=${key}=${EMPTY_VARIABLE}`] : ["-c", `${key}=`]);
  return filterNames(folder).flatMap((name) =>
    ["clean", "smudge", "process", "required"].flatMap((key) => turnOff(`filter.${name}.${key}`)),
  );
}
