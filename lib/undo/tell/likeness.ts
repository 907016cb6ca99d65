// Whether one text still holds the work that was in another. Words are compared, so that formatting does not count.
import type { SavedFile } from "../snapshot.ts";
import { readChunk } from "../store/content.ts";
import { sqliteRows } from "./sqlite-rows.ts";

const FEW_ROWS = 5;

const startOf = ({ chunks: [first] }: SavedFile): Uint8Array => (first ? readChunk(first) : new Uint8Array());

/** Undefined for binary content. Of a long file the start stands for the whole. */
export function textOf(file: SavedFile): string | undefined {
  const bytes = startOf(file);
  return bytes.includes(0) ? undefined : new TextDecoder().decode(bytes);
}

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());

/** The words on those lines that the committed version lacks. */
export function ownWords(text: string, committed: string): Set<string> {
  const known = new Set(linesOf(committed));
  return new Set(linesOf(text).flatMap((line) => (known.has(line) ? [] : wordsOf(line))));
}

/** From 0 to 1. */
export function shareKept(before: Set<string>, after: Set<string>): number {
  return [...before].filter((word) => after.has(word)).length / (before.size || 1);
}

function filledBytes(file: SavedFile): number {
  const bytes = startOf(file);
  let count = 0;
  // A callback for each of a million bytes would hold up every command that writes to a database.
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== 0) count++;
  return count;
}

/** A database keeps a page for each table, so one that was made anew can be as large as before, but is mostly zeros. */
export function wasEmptied(before: SavedFile, after: SavedFile): boolean {
  if (filledBytes(after) < filledBytes(before) / 3) return true;
  // In a small one the schema outweighs the rows.
  const [had = 0, has = had] = [sqliteRows(before), sqliteRows(after)];
  return had >= FEW_ROWS && has < had / 3;
}
