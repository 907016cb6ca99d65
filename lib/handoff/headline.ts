import { shortText } from "../secrets/short-text.ts";
import { ago } from "../text/age.ts";
import { clip } from "../text/shorten.ts";
import { oneLine, plural } from "../text/wording.ts";
import { type Handoff, itemsOf, type SectionName } from "./document/handoff.ts";
import { type Item, printable } from "./document/item.ts";
import { holdsSecret } from "./document/redaction.ts";

const TOPIC_LENGTH = 60;

function lineOf(handoff: Handoff, item: Item | undefined, length: number): string {
  if (!item) return "";
  const isRedacted = handoff.isFresh && !item.isOwn && !holdsSecret(handoff, item.text);
  return isRedacted ? clip(printable(oneLine(item.text)), length) : shortText(item.text, length);
}

export function goalOf(handoff: Handoff, length: number): string {
  const names: SectionName[] = ["goal", "latest", "requests", "notes", "plan", "reply"];
  return lineOf(handoff, names.map((name) => itemsOf(handoff.sections, name).at(-1)).find(Boolean), length);
}

/** The goal's first clause, which names the task. What follows is often a rule, and binds only that task. */
export function topicOf(handoff: Handoff): string {
  const goal = goalOf(handoff, 2 * TOPIC_LENGTH);
  return clip(/^.{8,}?(?=[.;!?] )|^.{8,}/.exec(goal)?.[0].replace(/(?<=.{11}), .*/, "") ?? goal, TOPIC_LENGTH);
}

/** The goal and, where the work has moved on from it, the latest request. */
export function headlinesOf(handoff: Handoff, length: number): string[] {
  const [request] = itemsOf(handoff.sections, "latest");
  // An answer comes with its question, which would fill the line and names no new work.
  const latest = request?.text.startsWith("(replying to ") ? "" : lineOf(handoff, request, length);
  return [...new Set([goalOf(handoff, length), latest])].filter(Boolean);
}

/** The line that tells the user what was restored. */
export function restoredLine(handoff: Handoff): string {
  const count = (name: SectionName, noun: string) => {
    const { length } = itemsOf(handoff.sections, name);
    return length > 0 ? [plural(length, noun)] : [];
  };
  const parts = [
    ...(itemsOf(handoff.sections, "notes").length > 0 ? ["notes"] : []),
    ...count("tasks", "open task"),
    ...count("failures", "failing command"),
    ...count("files", "edited file"),
    ago(Date.parse(handoff.header.updated)),
  ];
  return `Baton restored "${headlinesOf(handoff, TOPIC_LENGTH).join('", now at "')}" (${parts.join(", ")}).`;
}
