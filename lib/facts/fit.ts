import { redact } from "../secrets/redact.ts";
import { evenShare } from "../text/even-share.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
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

export function fitFacts(statements: string[], reports: Report[]): string {
  const entries = [...statements.map((statement) => `- ${line(statement, 300)}`), ...reports.map(entryOf)];
  // Below this length an entry says nothing, so the last ones go instead.
  const most = Math.max(100, evenShare(entries, FACTS_LIMIT - HEADING.length - entries.length));
  return clip([HEADING, ...entries.map((entry) => clip(entry, most))].join("\n"), FACTS_LIMIT);
}
