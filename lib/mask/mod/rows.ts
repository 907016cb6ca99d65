// Rewrites the rows of a conversation on their way to the model and the transcript.

import type { Block, Client, Row } from "../../mod/client.ts";
import { maskedNamesIn } from "../placeholder.ts";
import { catchUpFor } from "./after-commands.ts";
import { type Knowledge, refresh } from "./knowledge.ts";

const EXPLANATION =
  "Baton has replaced a secret with a placeholder of the form [masked:NAME:tag]. The real value " +
  "is intact where it came from, and you do not need to see it. In commands and code, use the variable ($NAME), or " +
  "let the program load its file. In an Edit or Write of a file that already holds the secret, keep the placeholder " +
  "exactly as it is, and the value is put back. Any other call that contains a placeholder is stopped.";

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

/** The user, a hook or a background command may have changed a secret file. After a tool, `maskResult` has looked. */
export async function refreshFor(
  $: Client,
  knowledge: Knowledge,
  row: Row,
  typed: string | undefined,
): Promise<unknown> {
  const { door, message } = row;
  const text = message.content[0]?.text ?? "";
  // A typed prompt has a survey of its own.
  if (door === "prompt" && text === typed) return knowledge.background;
  if (door === "command") await refresh($, knowledge, text);
  else if (["prompt", "delivery", "hook-context"].includes(door)) await refresh($, knowledge);
  else return;
  return catchUpFor($, knowledge, message.content.map((block) => block.text ?? "").join("\n"));
}

/** The row, and the names of the placeholders in it: those that it came with too. */
export function maskRow(row: Row, mask: (text: string) => string): { masked: Row; names: string[] } {
  let isChanged = false;
  const names = new Set<string>();
  const content = mapBlocks(row.message.content, (text) => {
    const masked = mask(text);
    isChanged ||= masked !== text;
    for (const name of maskedNamesIn(masked)) names.add(name);
    return masked;
  });
  return { masked: isChanged ? withContent(row, content) : row, names: [...names] };
}

/** What has been said in this conversation. */
export interface Told {
  /** The agents whose context has the explanation. */
  agents: Set<string | undefined>;
  /** The secrets that the user has heard of. */
  names: Set<string>;
}

/** The explanation is a row of its own, because the client draws text that is added to a row as the user's prompt. */
export async function explain(
  $: Client,
  told: Told,
  names: string[],
  agentId: string | undefined,
  isPrompt = false,
): Promise<void> {
  if (names.length === 0) return;
  const news = [...new Set(names)].filter((name) => !told.names.has(name));
  for (const name of news) told.names.add(name);
  if (news.length > 0 && !isPrompt) $.ui.log(`Masked ${news.join(", ")} before Claude saw it.`);
  if (told.agents.has(agentId)) return;
  told.agents.add(agentId);
  await $.session
    .append({ message: { type: "user", content: [{ type: "text", text: EXPLANATION }] }, agentId })
    .catch(() => told.agents.delete(agentId));
}
