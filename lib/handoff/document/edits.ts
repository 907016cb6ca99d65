import { type Handoff, inOrder } from "./handoff.ts";
import { type Item, renderItem } from "./item.ts";
import { identityOf } from "./keys.ts";

export function isEdited({ sections, removed }: Handoff): boolean {
  return removed.length > 0 || sections.some(({ items }) => items.some(({ isOwn }) => isOwn));
}

/** Puts each of a person's items after the item that it followed in the stored file. */
function withOwnItems(fresh: Item[], stored: Item[]): Item[] {
  const merged = [...fresh];
  let position = 0;
  for (const item of stored) {
    const twin = merged.findIndex((other) => other.text === item.text || renderItem(other) === item.text);
    if (twin >= 0) position = twin;
    if (item.isOwn) merged.splice(position, twin < 0 ? 0 : 1, item);
    if (item.isOwn || twin >= 0) position++;
  }
  return merged;
}

/** A newly derived handoff with the edits of the stored one: what was removed stays out, and what was added stays in. */
export function withEdits(fresh: Handoff, stored: Handoff): Handoff {
  if (!isEdited(stored)) return fresh;
  const removed = new Set(stored.removed);
  // Two items that open alike share an identity, and only one of them may have been removed.
  const left = new Set(stored.sections.flatMap(({ items }) => items.map(({ text }) => text)));
  const stays = (title: string, { text }: Item) => left.has(text) || !removed.has(identityOf(title, text));
  const sections = new Map(
    fresh.sections.map(({ title, items }) => [title, items.filter((item) => stays(title, item))]),
  );
  for (const { title, items } of stored.sections) sections.set(title, withOwnItems(sections.get(title) ?? [], items));
  return {
    ...fresh,
    sections: inOrder(Array.from(sections, ([title, items]) => ({ title, items }))),
    removed: stored.removed,
  };
}
