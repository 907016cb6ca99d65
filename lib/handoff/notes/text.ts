export const NOTES_HEADING = "Handoff notes";

const TOPICS =
  "the goal; the user's constraints, in their words; decisions and their reasons; dead ends; and the next steps";

export const NOTES_REQUEST =
  `Write short notes for a fresh context, as your whole reply, under the Markdown heading "## ${NOTES_HEADING}". ` +
  `Cover ${TOPICS}. Requests, tasks, edited files and failing commands are recorded already. ` +
  "Use no tools: Baton saves the notes from your reply.";

export const SUMMARY_HINT = `Keep in the summary: ${TOPICS}. Say which commands have been run already, and which still fail.`;

const HEADING_LINE = /^ {0,3}(?:#{1,6}[ \t]*\**|\*\*)hand-?off notes[*: \t]*(?:[(:—–-].*|#*)$/i;

/** Splits a reply at its notes heading. A heading inside a code block is only an example. */
export function splitNotes(reply: string): { before: string; notes: string } | undefined {
  if (!/off notes/i.test(reply)) return undefined;
  const lines = reply.split(/\r?\n/);
  let fence = "";
  for (const [index, line] of lines.entries()) {
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? "" : marks;
    if (fence || !HEADING_LINE.test(line)) continue;
    const notes = lines
      .slice(index + 1)
      .join("\n")
      .trim();
    return notes ? { before: lines.slice(0, index).join("\n").trim(), notes } : undefined;
  }
  return undefined;
}

/** The arguments of `/handoff`, which a plugin install calls `/baton:handoff`. Undefined for any other request. */
export function handoffCommandArguments(request: string): string | undefined {
  return request.startsWith("/") ? /^\/(?:baton:)?handoff(?:\s+|$)(.*)/s.exec(request)?.[1] : undefined;
}

/** What follows `resume`, or undefined when the arguments are a focus for notes. */
export const resumeTarget = (args: string): string | undefined => /^resume(?:\s+|$)(.*)/is.exec(args.trim())?.[1];
