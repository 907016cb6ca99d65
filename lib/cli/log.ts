import { basename } from "../deps/path.ts";
import { type LogEntry, readLog } from "../log.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { print } from "./output.ts";

export const help = `Usage: baton log [-n COUNT] [--json]

Prints the guard's objections and the hooks' errors, oldest first, with the local time and the project.
Secrets are redacted.

  -n, --count COUNT  How many of the latest entries to print (default 30)
  --json             One JSON object a line, with every field and the time in UTC`;

const COLOURS: Partial<Record<string, "red" | "yellow">> = { deny: "red", error: "red", ask: "yellow" };

function localTime(utc: string): string {
  const time = new Date(utc);
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(time.getTime()) ? "" : shifted.toISOString().slice(0, 19).replace("T", " ");
}

const projectName = ({ project }: LogEntry): string => clip(oneLine(plainText(basename(project || "-"))), 24);

function line(entry: LogEntry, projectWidth: number, kindWidth: number): string {
  const { time = "", kind = "", rule, tool, call, message } = entry;
  const detail = message ?? `${rule ? `${rule}  ` : ""}${tool}: ${call}`;
  const verdict = coloured(COLOURS[kind] ?? "green", kind.padEnd(kindWidth));
  return [
    localTime(time),
    projectName(entry).padEnd(projectWidth),
    verdict,
    clip(oneLine(plainText(detail)), 500),
  ].join("  ");
}

export function run(args: string[]): void {
  const { values } = parse(args, { count: { type: "string", short: "n", default: "30" }, json: { type: "boolean" } });
  if (!/^[1-9]\d*$/.test(values.count)) throw new Error(`-n takes a whole number above 0, not "${values.count}".`);
  const entries = readLog().slice(-Number(values.count));
  const width = entries.reduce((most, entry) => Math.max(most, projectName(entry).length), 0);
  const kindWidth = entries.reduce((most, { kind = "" }) => Math.max(most, kind.length), "error".length);
  print(entries.map((entry) => `${values.json ? JSON.stringify(entry) : line(entry, width, kindWidth)}\n`).join(""));
  if (entries.length === 0 && !values.json) print("The log is empty.\n");
}
