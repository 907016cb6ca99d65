export const NOTES_HEADING = "Handoff notes";

const TOPICS =
  "the goal; the user's constraints, in their words; decisions and their reasons; dead ends; and the next steps";

export const NOTES_REQUEST =
  `Write short notes for a fresh context, as your whole reply, under the Markdown heading "## ${NOTES_HEADING}". ` +
  `Cover ${TOPICS}. Requests, tasks, edited files and failing commands are recorded already. ` +
  "Use no tools: Baton saves the notes from your reply.";

/** The client shows the user whatever a Stop hook tells Claude, so this fits one line. */
export const briefRequest = (fullness: string): string =>
  `Context ${fullness}. Reply with short "## ${NOTES_HEADING}": rules, decisions, dead ends, next steps.`;

export const SUMMARY_HINT = `Keep in the summary: ${TOPICS}. Say which commands have been run already, and which still fail.`;

const HEADING = /^ {0,3}(?:#{1,6}[^\w\n]{0,8}|\*\*(?=.{13,15}\*\*\s*$))hand-?off notes[* \t#]*(?:$|[(—–-].*|:\**(.*))/i;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;
/** Once notes have been asked for, any line that opens with the words is taken for their heading. */
const LOOSE_HEADING = /^[^\w\n]{0,12}hand-?off notes[^:\n]{0,60}(?::\**(.*))?$/i;

/** Splits a reply at its notes heading. Unless notes are due, one inside a code block is only an example. */
export function splitNotes(reply: string, areDue = false): { before: string; notes: string } | undefined {
  if (!/off notes/i.test(reply)) return undefined;
  const lines = reply.split(/\r?\n/);
  let fence = "";
  for (const [index, line] of lines.entries()) {
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? "" : marks;
    const isUnderlined = UNDERLINE.test(lines[index + 1] ?? "");
    const heading = areDue
      ? LOOSE_HEADING.exec(line)
      : !fence && HEADING.exec(isUnderlined ? `# ${line.replace(/^#+/, "")}` : line);
    if (!heading) continue;
    const body = [heading[1] ?? "", ...lines.slice(index + (isUnderlined ? 2 : 1))].join("\n").trim();
    const notes = fence && body.endsWith(fence) ? body.slice(0, -fence.length).trim() : body;
    return notes ? { before: lines.slice(0, index).join("\n").trim(), notes } : undefined;
  }
  return undefined;
}
