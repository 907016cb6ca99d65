import { type LogEntry, readLog } from "../log.ts";
import { plainText } from "../text/plain.ts";
import { clip, oneLine } from "../text/shorten.ts";
import { parse } from "./command.ts";

export const help = `Usage: baton log [-n COUNT] [--json]

Prints the guard's objections and the hooks' errors, oldest first, with times in UTC. Secrets are redacted.
  -n COUNT  how many of the latest entries to print (default: 30)
  --json    one JSON object a line, with every field`;

function line({ time = "", kind = "", rule, tool, call, message }: LogEntry): string {
  const detail = message ?? `${rule ? `${rule}  ` : ""}${tool}: ${call}`;
  return `${time.slice(0, 19).replace("T", " ")}  ${kind.padEnd(5)}  ${clip(oneLine(plainText(detail)), 500)}`;
}

export function run(args: string[]): void {
  const { values } = parse(args, { count: { type: "string", short: "n", default: "30" }, json: { type: "boolean" } });
  if (!/^[1-9]\d*$/.test(values.count)) throw new Error(`-n takes a whole number above 0, not "${values.count}".`);
  const entries = readLog().slice(-Number(values.count));
  if (entries.length > 0)
    console.log(entries.map((entry) => (values.json ? JSON.stringify(entry) : line(entry))).join("\n"));
  else if (!values.json) console.log("The log is empty.");
}
