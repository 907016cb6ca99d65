import { removePins } from "../pins/change.ts";
import { parse } from "./command.ts";
import { print } from "./output.ts";
import { projectOf } from "./project.ts";

export const help = `Usage: baton unpin NUMBER...
       baton unpin --all

Removes pins by the numbers that "baton pin" shows.

  --all  Remove all of this project's pins`;

export function run(args: string[]): void {
  const { values, positionals } = parse(args, { all: { type: "boolean" } }, Infinity);
  if (values.all && positionals.length > 0) throw new Error("Give either numbers or --all.");
  print(`${removePins(projectOf(undefined), values.all ? ["--all"] : positionals, "baton")}\n`);
}
