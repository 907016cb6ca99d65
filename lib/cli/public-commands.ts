import type { CommandTable } from "./command.ts";

/** The commands that help, hints and completions name. */
export function publicCommands(table: CommandTable) {
  return Object.entries(table).flatMap(([name, { about, load }]) => (about ? [{ name, about, load }] : []));
}
