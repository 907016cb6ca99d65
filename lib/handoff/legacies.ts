import { modifiedAt } from "../system/files.ts";
import { isEdited } from "./document/edits.ts";
import type { Handoff, Section } from "./document/handoff.ts";
import { joinLegacies, legacyOf } from "./document/inherit.ts";
import type { Session } from "./store/conversation.ts";
import { handoffPath, readHandoff } from "./store/handoff-files.ts";

/** Makes a handoff that was loaded into a conversation part of that conversation's own. */
export function inherit(session: Session, handoff: Handoff): void {
  const { id } = handoff.header;
  const others = session.legacies?.filter((legacy) => legacy.id !== id) ?? [];
  if (id !== session.id) session.legacies = [...others, { id, readAt: Date.now(), sections: legacyOf(handoff) }];
}

/** A person may correct a handoff after seeing it restored. */
function editedSince(id: string, readAt: number): Handoff | undefined {
  try {
    const handoff = (modifiedAt(handoffPath(id)) ?? 0) > readAt + 1 ? readHandoff(handoffPath(id)) : undefined;
    return handoff && isEdited(handoff) ? handoff : undefined;
  } catch {
    // The copy taken at the restore stands in for a file that is damaged now.
    return undefined;
  }
}

export function inheritedBy({ legacies = [] }: Pick<Session, "legacies">): Section[] {
  return legacies
    .map(({ id, readAt, sections }) => {
      const edited = editedSince(id, readAt);
      return edited ? legacyOf(edited) : sections;
    })
    .reduce(joinLegacies, []);
}
