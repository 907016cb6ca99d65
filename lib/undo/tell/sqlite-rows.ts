// Counts the rows of a small SQLite database, as sqlite.org/fileformat.html lays them out.
import type { SavedFile } from "../snapshot.ts";
import { readChunk } from "../store/content.ts";

const MAGIC = "SQLite format 3\0";
const PAGE_SIZE_AT = 16;
const TABLE_LEAF = 0x0d;
const CELL_COUNT_AT = 3;

/** Undefined for any other file. Pages of the schema do not count. */
export function sqliteRows({ chunks: [only, another] }: SavedFile): number | undefined {
  const bytes = only && !another ? readChunk(only) : new Uint8Array();
  const textAt = (start: number, length: number) => new TextDecoder().decode(bytes.subarray(start, start + length));
  const numberAt = (at: number) => (bytes[at] ?? 0) * 256 + (bytes[at + 1] ?? 0);
  const pageSize = numberAt(PAGE_SIZE_AT);
  if (textAt(0, MAGIC.length) !== MAGIC || pageSize < 512) return undefined;
  let rows = 0;
  for (let page = pageSize; page < bytes.length; page += pageSize) {
    const holdsRows = bytes[page] === TABLE_LEAF && !/CREATE (?:TABLE|INDEX|UNIQUE)/.test(textAt(page, pageSize));
    if (holdsRows) rows += numberAt(page + CELL_COUNT_AT);
  }
  return rows;
}
