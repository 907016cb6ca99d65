// Hashes by which a saved item is recognised. They are blind to white space, which editors change.
import { shortHash } from "../../text/hash.ts";
import { isQuoted, TITLES } from "./handoff.ts";

export const IDENTITY_LENGTH = 5;
const FINGERPRINT_LENGTH = 7;
/** Less than any shortened item keeps of its start. */
const OPENING_LENGTH = 150;

export const hashIn = (title: string, text: string): string => shortHash(title + text.replace(/\s/g, ""));

export const firstLine = (text: string): string => text.split("\n", 1)[0] ?? "";

/** What stays the same while an item's state, output or length change between saves. */
function lastingPart(title: string, text: string): string {
  if (title === TITLES.tasks || title === TITLES.failures) return firstLine(text);
  return isQuoted(title) ? text : text.slice(0, OPENING_LENGTH);
}

export function identityOf(title: string, text: string): string {
  // The latest request becomes one of the others.
  return hashIn(title === TITLES.latest ? TITLES.requests : title, lastingPart(title, text)).slice(-IDENTITY_LENGTH);
}

/** Of an item as it stands in the file, labels and all. */
export const fingerprintOf = (title: string, written: string): string =>
  hashIn(title, written).slice(-FINGERPRINT_LENGTH);

/** An item's identity and then its fingerprint, which are mostly the end of the same hash. */
export function keyOf(title: string, text: string, written: string): string {
  const fingerprint = fingerprintOf(title, written);
  const isSameHash = title !== TITLES.latest && lastingPart(title, text) === written;
  return (isSameHash ? fingerprint.slice(-IDENTITY_LENGTH) : identityOf(title, text)) + fingerprint;
}
