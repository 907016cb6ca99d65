import { type Handoff, nameOf, type SectionName } from "../handoff/document/handoff.ts";
import { type Kind, type Passage, passageOf } from "./passage.ts";

/** Any other section of Baton's counts as Claude's words. */
const KIND_OF: Partial<Record<SectionName, Kind>> = {
  notes: "notes",
  latest: "user",
  goal: "user",
  earlier: "user",
  requests: "user",
  files: "file",
  uncommitted: "file",
  read: "file",
  failures: "command",
  commands: "command",
};

/** What a handoff adds to `known`: its notes and a person's own sections, or all of it when nothing else is left. */
export function handoffPassages({ sections }: Handoff, known: Passage[]): Passage[] {
  return sections.flatMap(({ title, items }) => {
    const name = nameOf(title);
    if (name === "setAside") return [];
    const kind = name ? (KIND_OF[name] ?? "claude") : "notes";
    return kind === "notes" || known.length === 0 ? items.map(({ text }) => passageOf(kind, text)) : [];
  });
}
