import { shortText } from "../secrets/short-text.ts";
import { ago } from "../text/age.ts";
import { clip, plural } from "../text/shorten.ts";
import { type Handoff, itemsOf, type SectionName, textsOf } from "./document/handoff.ts";

const TOPIC_LENGTH = 60;

export function goalOf({ sections }: Handoff, length: number): string {
  const names: SectionName[] = ["goal", "latest", "requests", "notes", "plan", "reply"];
  return shortText(names.map((name) => textsOf(sections, name).at(-1)).find(Boolean) ?? "", length);
}

/** The goal's first clause, which names the task. What follows is often a rule, and binds only that task. */
export function topicOf(handoff: Handoff): string {
  const goal = goalOf(handoff, 2 * TOPIC_LENGTH);
  return clip(/^.{8,}?(?=[.;!?] )|^.{8,}/.exec(goal)?.[0].replace(/(?<=.{11}), .*/, "") ?? goal, TOPIC_LENGTH);
}

/** The goal and, where the work has moved on from it, the latest request. */
export function headlinesOf(handoff: Handoff, length: number): string[] {
  const latest = shortText(textsOf(handoff.sections, "latest")[0] ?? "", length);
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
