// A handoff is searched for secrets again before it is shown or passed on.
import { findKnownValues } from "../../secrets/known-values.ts";
import { machineSecrets } from "../../secrets/machine.ts";
import { redact } from "../../secrets/redact.ts";
import { type Handoff, nameOf, type Section } from "./handoff.ts";
import type { Item } from "./item.ts";

function redactedWhere({ sections }: Handoff, isDue: (item: Item) => boolean | undefined): Section[] {
  return sections.map((section) => {
    const { title, items } = section;
    if (nameOf(title) && !items.some(isDue)) return section;
    return {
      title: nameOf(title) ? title : redact(title),
      items: items.map((item) => (isDue(item) ? { ...item, text: redact(item.text) } : item)),
    };
  });
}

/** Baton's own items were redacted when it wrote them. */
export const withOwnRedacted = (handoff: Handoff): Section[] => redactedWhere(handoff, ({ isOwn }) => isOwn);

export const redactedSections = (handoff: Handoff): Section[] => redactedWhere(handoff, () => true);

/**
 * Whether text from Baton's own items needs redacting again. A value may have become a known secret since the turn
 * that held it, and a file may come from a Baton that knew fewer kinds of secret.
 */
export function holdsSecret({ isFresh, sections }: Handoff, text: string): boolean {
  // Fitting may have cut a value in two, so the whole items are searched.
  const uncut = sections.flatMap(({ items }) => items.map((item) => item.text)).join("\n");
  return findKnownValues(uncut, machineSecrets()).length > 0 || (!isFresh && redact(text) !== text);
}
