import { shortText } from "../secrets/short-text.ts";
import { ago } from "../text/age.ts";
import { plural } from "../text/shorten.ts";
import { type Handoff, itemsOf, type SectionName, unmarked } from "./document/handoff.ts";

export function goalOf({ sections }: Handoff, length: number): string {
  const names: SectionName[] = ["goal", "requests", "notes", "plan", "reply"];
  const text = names.map((name) => itemsOf(sections, name).at(-1)).find(Boolean) ?? "";
  return shortText(unmarked(text), length);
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
  return `Baton restored "${goalOf(handoff, 60)}" (${parts.join(", ")}).`;
}
