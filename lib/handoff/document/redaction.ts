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

const holdsKnownValue = (text: string): boolean => findKnownValues(text, machineSecrets()).length > 0;

/**
 * Whether text from Baton's own items needs redacting again. A value may have become a known secret since the turn
 * that held it, and a file may come from a Baton that knew fewer kinds of secret.
 */
export function holdsSecret({ isFresh }: Handoff, text: string): boolean {
  return isFresh ? holdsKnownValue(text) : redact(text) !== text;
}

/** Looks at the whole items, since fitting may cut a value in two. */
export const itemsHoldKnownValue = ({ sections }: Handoff): boolean =>
  holdsKnownValue(sections.flatMap(({ items }) => items.map(({ text }) => text)).join("\n"));
