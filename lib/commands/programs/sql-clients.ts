// How the clients of databases are given their statements.
import { clip } from "../../text/shorten.ts";
import { oneLine } from "../../text/wording.ts";
import type { Call } from "../call.ts";
import { destructiveMethod, destructiveSql } from "../code/statements.ts";
import { isUnknown, untagged } from "../marks.ts";

function report(call: Call, statement: string | undefined): undefined {
  if (statement) call.harm("database.drop", `${call.name} would run \`${clip(oneLine(statement), 100)}\``);
}

/** Clients spell the option for a statement in many ways, so every argument is read as one. */
function inputsOf(call: Call): string[] {
  const values = call.args.map((arg) => arg.replace(/^(?:--?[\w-]+=|-[a-zA-Z]*?[ceqQ](?=\w+\s))/, ""));
  const scripts = values.filter((value) => /\.(?:sql|js)$/.test(value)).map((file) => call.contentOf(file));
  return [call.stdin, ...values, ...scripts].map(untagged);
}

export function sqlClient(call: Call): undefined {
  for (const input of inputsOf(call)) {
    report(call, destructiveSql(input));
    for (const [, code = ""] of input.matchAll(/^(?:\\!|\.shell|\.system) (.*)/gm)) call.script(code, { stdin: "" });
  }
}

export function mongo(call: Call): void {
  for (const code of inputsOf(call)) report(call, destructiveMethod(code.replace(/"[^"\n]*"|'[^'\n]*'/g, "''")));
}

export function embedded(call: Call): void {
  const [database = ":memory:"] = call.options("-cmd -separator -init -c").operands;
  call.read(database);
  if (!/^:memory:|^(?:\/private)?(?:\/var)?\/tmp\//.test(database)) sqlClient(call);
}

export function redis(call: Call): void {
  const { operands } = call.options("-h -p -a -n -u -s -r -i --user --pass --pattern --cacert --cert --key --cluster");
  const [command = ""] = operands.slice(call.args.includes("--cluster") ? 1 : 0);
  const code = [command, /^eval$/i.test(command) ? operands[1] : "", call.stdin].join("\n");
  const flush = /^[ \t]*flush(?:all|db)\b|redis\.call\(.flush\w+/im.exec(code);
  const deletesListed = /^(?:del|unlink)$/i.test(command) && operands.some(isUnknown);
  report(call, flush?.[0] ?? (deletesListed ? operands.join(" ") : undefined));
}
