import type { ConfiguredRow, ConfiguredRows } from "../config/sections/format.ts";
import type { Warn } from "../contract/features.ts";
import { basename } from "../deps/path.ts";
import { didYouMean } from "../text/suggest.ts";
import type { Formatter } from "./formatter.ts";
import { FORMATTERS } from "./formatters.ts";

const TEMPLATE_FORMATTERS = ["djlint", "djhtml", "djade", "htmlbeautifier", "sqlfluff", "sqlfmt"];

const builtIn = (name: string) => FORMATTERS.find((row) => row.name === name.toLowerCase());

/** People write ".sql", "*.sql" or "sql", and the last may also be a whole name. */
const endingsOf = (typed: string): string[] => [typed, typed.replace(/^\*?\.?/, ".")].map((it) => it.toLowerCase());

function rowFrom(name: string, given: ConfiguredRow): Formatter | undefined {
  const base = builtIn(name);
  const { command = base?.command } = given;
  const extensions = given.extensions?.flatMap(endingsOf) ?? base?.extensions;
  if (!command || !extensions) return undefined;
  const program = basename(command[0] ?? "");
  const { templates = TEMPLATE_FORMATTERS.includes(program) || undefined } = given;
  return {
    ...base,
    // What goes with the built-in command may not suit another: a log line must never be taken for the result.
    ...(given.command && { needsCopy: !given.stdin, options: undefined, styleOptions: undefined }),
    ...(program !== base?.command[0] && { excludes: undefined, readsTemplate: undefined }),
    ...(given.evidence && { evidence: given.evidence, hints: undefined, dependency: undefined, stepsAside: undefined }),
    // The user listed these endings, so a mere dependency is evidence for all of them.
    ...(given.extensions && base?.dependency && !given.evidence && { dependency: { ...base.dependency, extensions } }),
    ...(templates !== undefined && { readsTemplate: () => templates }),
    name,
    command,
    extensions,
  };
}

/** The table with the config applied. New rows come first, and a changed row keeps its place. */
export function formatterRows(configured: ConfiguredRows): Formatter[] {
  if (Object.keys(configured).length === 0) return FORMATTERS;
  const given = new Map(Object.entries(configured).map(([name, row]) => [builtIn(name)?.name ?? name, row]));
  const added = [...given.keys()].filter((name) => !builtIn(name)).reverse();
  return [...added, ...FORMATTERS.map(({ name }) => name)].flatMap((name) => {
    const row = given.get(name) ?? {};
    return (row && rowFrom(name, row)) || [];
  });
}

/** Warns of a row that can have no effect, which is often a built-in name mistyped. */
export function checkConfiguredRows(configured: ConfiguredRows, warn: Warn): void {
  for (const [name, row] of Object.entries(configured)) {
    if (rowFrom(name, row || {})) continue;
    const names = FORMATTERS.map((known) => known.name);
    const advice = didYouMean(name, names) || ' A new one needs "command" and "extensions".';
    warn(`"format.formatters.${name}" in baton.json is not a built-in formatter.${advice}`);
  }
}
