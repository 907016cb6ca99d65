import { addPin, asksForList, listPins } from "../pins/change.ts";
import { MOST_PINS, PIN_BUDGET, readPins } from "../pins/store.ts";
import { parse } from "./command.ts";
import { print, printJson } from "./output.ts";
import { projectOf } from "./project.ts";

export const help = `Usage: baton pin TEXT
       baton pin [--json]

Keeps a fact or rule for this project on this machine. Every new context gets the pins, in any worktree.
Without TEXT it lists them. A project has room for ${MOST_PINS} pins and ${PIN_BUDGET} characters. Secrets are redacted.

  --json  List them as JSON, with the file that holds them`;

export async function run(args: string[]): Promise<void> {
  // Once the text has begun, "--force" is a word of it.
  const words = args.filter((arg) => arg !== "--json").join(" ");
  const hasText = args[0] !== undefined && !asksForList(words) && (!args[0].startsWith("-") || args[0].includes(" "));
  const { values, positionals } = parse(hasText ? ["--", ...args] : args, { json: { type: "boolean" } }, Infinity);
  if (!asksForList(positionals.join(" ")))
    print(`${await addPin(projectOf(undefined), positionals.join(" "), "baton")}\n`);
  else if (!values.json) print(`${listPins(projectOf(undefined), "baton")}\n`);
  else {
    const { project, path, texts } = readPins(projectOf(undefined));
    printJson({ project, path, pins: texts });
  }
}
