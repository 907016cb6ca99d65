import type { ConfiguredRow, ConfiguredRows } from "../config/sections/format.ts";
import { didYouMean } from "../text/suggest.ts";
import type { Formatter } from "./formatter.ts";
import { FORMATTERS } from "./formatters.ts";

const builtIn = (name: string) => FORMATTERS.find((row) => row.name === name.toLowerCase());

function rowFrom(name: string, given: ConfiguredRow): Formatter | undefined {
  const base = builtIn(name);
  const { command = base?.command, extensions = base?.extensions } = given;
  if (!command || !extensions) return undefined;
  return {
    ...base,
    // What goes with the built-in command may not suit another: a log line must never be taken for the result.
    ...(given.command && { stdin: false, options: undefined }),
    ...(given.evidence && { hints: undefined, stepsAside: undefined }),
    ...given,
    name,
    command,
    extensions,
  };
}

/** The table with the config applied. New rows come first, and a changed row keeps its place. */
export function formatterRows(configured: ConfiguredRows): Formatter[] {
  const given = new Map(Object.entries(configured).map(([name, row]) => [builtIn(name)?.name ?? name, row]));
  const added = [...given.keys()].filter((name) => !builtIn(name)).reverse();
  return [...added, ...FORMATTERS.map(({ name }) => name)].flatMap((name) => {
    const row = given.get(name) ?? {};
    return (row && rowFrom(name, row)) || [];
  });
}

/** Throws for a row that can have no effect, which is often a built-in name mistyped. */
export function checkConfiguredRows(configured: ConfiguredRows): void {
  for (const [name, row] of Object.entries(configured)) {
    if (rowFrom(name, row || {})) continue;
    const names = FORMATTERS.map((known) => known.name);
    const advice = didYouMean(name, names) || ' A new one needs "command" and "extensions".';
    throw new Error(`"format.formatters.${name}" in baton.json is not a built-in formatter.${advice}`);
  }
}
