// The handoffs that were loaded into a conversation.
import { modifiedAt } from "../../system/read-files.ts";
import { isEdited } from "../document/edits.ts";
import type { Handoff } from "../document/handoff.ts";
import { handoffPath, readHandoff } from "../store/handoff-files.ts";
import type { Session } from "../store/session.ts";
import { type Legacy, legacyOf } from "./legacy.ts";

export interface Inherited extends Legacy {
  /** The user asked for it by name, where a start only supposes that it is wanted. */
  isChosen: boolean;
}

/** Makes a handoff that was loaded into a conversation part of that conversation's own. */
export function inherit(session: Session, handoff: Handoff, isChosen = true): void {
  const { id } = handoff.header;
  const others = session.legacies?.filter((legacy) => legacy.id !== id) ?? [];
  if (id !== session.id) session.legacies = [...others, { id, readAt: Date.now(), isChosen, copy: legacyOf(handoff) }];
}

/** A person may correct a handoff after seeing it restored, so an edited file outranks the copy taken then. */
function currentLegacy(id: string, readAt: number, copy: Legacy | undefined): Legacy | undefined {
  if (copy && (modifiedAt(handoffPath(id)) ?? 0) <= readAt + 1) return copy;
  try {
    const handoff = readHandoff(handoffPath(id));
    return handoff && (!copy || isEdited(handoff)) ? legacyOf(handoff) : copy;
  } catch {
    return copy;
  }
}

export const storedLegacy = (id: string): Legacy | undefined => currentLegacy(id, 0, undefined);

/** A fork in a new client has only its transcript to say what it was `startedWith`. */
export function inheritedBy(
  { legacies = [], isForkOfUnknown }: Pick<Session, "legacies" | "isForkOfUnknown">,
  startedWith?: string,
): Inherited[] {
  const all: typeof legacies =
    isForkOfUnknown && startedWith ? [{ id: startedWith, readAt: 0 }, ...legacies] : legacies;
  return all.flatMap(({ id, readAt, copy, isChosen = false }) => {
    const legacy = currentLegacy(id, readAt, copy);
    return legacy ? [{ ...legacy, isChosen }] : [];
  });
}
