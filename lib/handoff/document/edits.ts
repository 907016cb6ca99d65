import { redact } from "../../secrets/redact.ts";
import { plainText } from "../../text/plain.ts";
import { type Handoff, identityIn, inOrder, itemKey, keysOf, nameOf, type Section } from "./handoff.ts";

export function isEdited({ sections, generated }: Handoff): boolean {
  const present = new Set(keysOf(sections));
  return new Set(generated).size !== present.size || generated.some((key) => !present.has(key));
}

/** The sections, fit to pass on, and the items that a person wrote. Baton's own were redacted when it wrote them. */
export function redacted({ sections, generated }: Handoff): { sections: Section[]; own: Set<string> } {
  const [written, own] = [new Set(generated), new Set<string>()];
  const clean = (title: string, item: string) => {
    if (written.has(itemKey(title, item))) return item;
    const text = redact(plainText(item));
    own.add(text);
    return text;
  };
  const cleaned = sections.map(({ title, items }) => ({
    title: nameOf(title) ? title : redact(plainText(title)),
    items: items.map((item) => clean(title, item)),
  }));
  return { sections: cleaned, own };
}

/** A newly derived handoff with the edits of the stored one: what was removed stays out, and what was added stays in. */
export function withEdits(fresh: Handoff, stored: Handoff): Handoff {
  if (!isEdited(stored)) return fresh;
  const [present, written] = [new Set(keysOf(stored.sections)), new Set(stored.generated)];
  const removed = new Set(stored.generated.filter((key) => !present.has(key)).map(identityIn));
  const isRemoved = (key: string) => removed.has(identityIn(key)) && !present.has(key);
  const sections = new Map(
    fresh.sections.map(({ title, items }) => [title, items.filter((item) => !isRemoved(itemKey(title, item)))]),
  );
  const added = new Set<string>();
  for (const { title, items } of stored.sections) {
    const merged = sections.get(title) ?? [];
    sections.set(title, merged);
    const keys = merged.map((item) => itemKey(title, item));
    let position = 0;
    for (const item of items) {
      const key = itemKey(title, item);
      if (!written.has(key)) added.add(key);
      if (!keys.includes(key) && !written.has(key)) {
        merged.splice(position, 0, item);
        keys.splice(position, 0, key);
      }
      position = keys.indexOf(key) + 1 || position;
    }
  }
  return {
    header: fresh.header,
    sections: inOrder(Array.from(sections, ([title, items]) => ({ title, items }))),
    // A removal is remembered even while the item is not derived, and an addition stays the person's own.
    generated: [...new Set([...fresh.generated, ...stored.generated.filter(isRemoved)])].filter(
      (key) => !added.has(key),
    ),
  };
}
