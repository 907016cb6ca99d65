import { batonProgram } from "../system/baton-command.ts";
import { shortId } from "../text/hash.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";

const MOST_NAMED = 10;

/** Tells Claude how to search these conversations. The path is whole, because `baton` need not be on its PATH. */
export function lookUpHint(conversations: string[]): string {
  const ids = conversations.slice(0, MOST_NAMED).map(shortId);
  const command = [batonProgram(), "search", "--in", ids.join(",")].map(quotedIfNeeded);
  return `To look up what this record leaves out: ${command.join(" ")} WORDS`;
}
