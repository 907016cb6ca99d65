import { redact } from "../secrets/redact.ts";
import { plainText } from "../text/plain.ts";
import { clip, oneLine } from "../text/shorten.ts";
import type { Report } from "./commands.ts";

const FACTS_LIMIT = 2500;
const HEADING = "Session facts, from Baton:";
/** Far enough past the limit that a secret which starts before it is seen whole. */
const EXAMINED = 20_000;

const clean = (text: string): string => redact(plainText(text.trim().slice(0, EXAMINED)));
const line = (text: string, limit: number): string => clip(oneLine(clean(text)), limit);

function entryOf({ command, output = "", problem }: Report): string {
  const name = `\`${line(command, 80)}\``;
  // Indented, so that a message from elsewhere cannot pass for one of Baton's statements.
  return problem ? `- ${name} ${line(problem, 120)}.` : `- Output of ${name}:\n${clean(output).replace(/^/gm, "  ")}`;
}

/** The greatest length that entries may have so that all fit: short ones stay whole, and long ones share the rest. */
function fairLength(entries: string[], room: number): number {
  const lengths = entries.map(({ length }) => length).sort((a, b) => a - b);
  let left = room - entries.length;
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

export function fitFacts(statements: string[], reports: Report[]): string {
  const entries = [...statements.map((statement) => `- ${line(statement, 300)}`), ...reports.map(entryOf)];
  // Below this length an entry says nothing, so the last ones go instead.
  const most = Math.max(100, fairLength(entries, FACTS_LIMIT - HEADING.length));
  return clip([HEADING, ...entries.map((entry) => clip(entry, most))].join("\n"), FACTS_LIMIT);
}
