// Rewrites the rows of a conversation on their way to the model and the transcript.
import type { Block, Row } from "../../mod/client.ts";
import { hasPlaceholder } from "../placeholder.ts";

const EXPLANATION =
  "<system-reminder>\nBaton has replaced a secret with a placeholder of the form [masked:NAME:tag]. The real value " +
  "is intact where it came from, and you do not need to see it. In commands and code, use the variable ($NAME), or " +
  "let the program load its file. In an Edit or Write of a file that already holds the secret, keep the placeholder " +
  "exactly as it is, and the value is put back. Any other call that contains a placeholder is stopped.\n</system-reminder>";

export const WITHHELD =
  "Baton (mask) withheld this output, because it failed while checking it for secrets. Try a call that prints less. " +
  "If this goes on, the user can start Claude Code with BATON_DISABLE=mask.";

function mapBlocks(blocks: Block[], change: (text: string) => string): Block[] {
  return blocks.map((block) => {
    const { type, text, content } = block;
    if (type === "text" && text !== undefined) return { ...block, text: change(text) };
    if (type !== "tool_result" || content === undefined) return block;
    return { ...block, content: typeof content === "string" ? change(content) : mapBlocks(content, change) };
  });
}

const withContent = (row: Row, content: Block[]): Row => ({ ...row, message: { ...row.message, content } });

/** What the user typed is no output, and goes through. */
export const withheld = (row: Row, typed: string | undefined): Row =>
  withContent(
    row,
    mapBlocks(row.message.content, (text) => (text === typed ? text : WITHHELD)),
  );

/** `told` holds the agents whose context has the explanation. It is added to the first row that needs it. */
export function maskRow(row: Row, mask: (text: string) => string, told: Set<string | undefined>): Row {
  let [isChanged, needsExplaining] = [false, false];
  const content = mapBlocks(row.message.content, (text) => {
    const masked = mask(text);
    isChanged ||= masked !== text;
    needsExplaining ||= hasPlaceholder(masked);
    return masked;
  });
  const reachesModel = row.message.role !== undefined && row.door !== "queue";
  if (!needsExplaining || !reachesModel || told.has(row.agentId)) return isChanged ? withContent(row, content) : row;
  told.add(row.agentId);
  return withContent(row, [...content, { type: "text", text: EXPLANATION }]);
}
