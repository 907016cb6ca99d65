// Hashes by which a saved item is recognised. They are blind to white space, which editors change.
import { shortHash } from "../../text/hash.ts";
import { isQuoted, TITLES } from "./handoff.ts";

export const IDENTITY_LENGTH = 5;
/** Less than any shortened item keeps of its start. */
const OPENING_LENGTH = 150;

export const hashIn = (title: string, text: string): string => shortHash(title + text.replace(/\s/g, ""));

export const firstLine = (text: string): string => text.split("\n", 1)[0] ?? "";

/** What stays the same while an item's state, output or length change between saves. */
export function identityOf(title: string, text: string): string {
  const isNamedByFirstLine = title === TITLES.tasks || title === TITLES.failures;
  const part = isNamedByFirstLine ? firstLine(text) : isQuoted(title) ? text : text.slice(0, OPENING_LENGTH);
  // The latest request becomes one of the others.
  return hashIn(title === TITLES.latest ? TITLES.requests : title, part).slice(-IDENTITY_LENGTH);
}

/** Of an item as it stands in the file, labels and all. */
export const fingerprintOf = (title: string, written: string): string => hashIn(title, written).slice(-7);
