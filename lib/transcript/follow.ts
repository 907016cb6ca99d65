import { readBytes } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";
import { type JsonObject, parseObject } from "../text/json.ts";
import type { Entry } from "./entry.ts";
import { disownImitations } from "./foreign-errors.ts";
import { readLines } from "./lines.ts";
import { withoutMiddles } from "./long-strings.ts";
import { notedRewinds } from "./noted-rewinds.ts";
import { entriesOf } from "./records.ts";
import { addRewinds, type Branches, isFork, noBranches, trackBranches } from "./rewinds.ts";

/** How far a transcript has been read. Plain JSON, so that the next process can go on from there. */
export interface Cursor {
  offset: number;
  fingerprint: string;
  branches: Branches;
  /** The ids of the latest calls to MCP servers. */
  serverCalls?: string[];
  /** Where each noted rewind ends that `branches` has taken in. */
  notedEnds?: number[];
}

export interface Reader {
  read(entries: Entry[], record: JsonObject, offset: number): void;
  /** Forget everything: part of it was rewound, and the rest is about to be read again. */
  restart(): void;
  /** While false, successful tool results, which are most of a transcript, are not even parsed. */
  wantsResults(): boolean;
  /** Otherwise a text of several megabytes comes without its middle. */
  wantsWholeTexts?: boolean;
}

export const startOfTranscript = (): Cursor => ({ offset: 0, fingerprint: "", branches: noBranches() });

const decoder = new TextDecoder();
const SKIM_FROM = 1000;
const SKIM_LENGTH = 500;
const KEPT_BYTES = 1 << 20;
// These know the client's order of keys. A line in any other order is simply parsed.
const BOOKKEEPING = /^\{(?:"type":"(?:api-request|file-history)|[^{]*"type":"progress")/;
const OTHER_ATTACHMENT =
  /^\{"parentUuid":"([^"]*)"[^{]*"attachment":\{"type":"(?!queued_command|hook_additional_context)/;
const SUCCESSFUL_RESULT =
  /^\{[^{]*"message":\{"role":"user","content":\[\{"tool_use_id":"[^"]*","type":"tool_result","content":(?!"The user)/;

function canSkip(line: Uint8Array, cursor: Cursor, reader: Reader): boolean {
  if (line.length < SKIM_FROM) return false;
  const opening = decoder.decode(line.subarray(0, SKIM_LENGTH));
  if (BOOKKEEPING.test(opening)) return true;
  const parent = OTHER_ATTACHMENT.exec(opening)?.[1];
  return parent ? !isFork(cursor.branches, parent) : !reader.wantsResults() && SUCCESSFUL_RESULT.test(opening);
}

function textOf(line: Uint8Array, reader: Reader): string {
  if (reader.wantsWholeTexts || line.length < 3 * KEPT_BYTES) return decoder.decode(line);
  return Array.from(withoutMiddles(line, KEPT_BYTES), (piece) => decoder.decode(piece)).join("");
}

function readRange(path: string, cursor: Cursor, end: number, reader: Reader): void {
  let closedAt = 0;
  const afterWholeLines = readLines(path, cursor.offset, end, (line, offset, isWhole) => {
    const record = isWhole && canSkip(line, cursor, reader) ? undefined : parseObject(textOf(line, reader));
    if (!record) return;
    // A last line that parses lacks only its line end. One that does not is still being written.
    if (!isWhole) closedAt = offset + line.length;
    const entries = entriesOf(record);
    cursor.serverCalls ??= [];
    disownImitations(cursor.serverCalls, entries, record);
    if (!record.isSidechain) trackBranches(cursor.branches, record, entries, offset);
    reader.read(entries, record, offset);
  });
  cursor.offset = Math.max(afterWholeLines, closedAt);
}

/** Reads from the cursor to `size`, around the ranges already known to be rewound. */
function readLive(path: string, cursor: Cursor, size: number, reader: Reader): void {
  for (const [from, to] of cursor.branches.rewound) {
    if (cursor.offset < from) readRange(path, cursor, from, reader);
    cursor.offset = Math.max(cursor.offset, to);
  }
  if (cursor.offset < size) readRange(path, cursor, size, reader);
}

/** The bytes just before an offset show whether a file is still the one that was read. */
const fingerprintAt = (path: string, offset: number): string =>
  offset === 0 ? "" : shortHash(decoder.decode(readBytes(path, offset - 400, offset)));

/** A cursor at the start of the same transcript, which will pass over what is known to be rewound. */
export const rereadFrom = ({ branches: { rewound } }: Cursor): Cursor => ({
  ...startOfTranscript(),
  branches: { ...noBranches(), rewound },
});

/**
 * Gives `reader` what was added since `cursor`, and returns the new cursor. A missing file adds nothing.
 * A file that was cut or replaced is read from its start, on top of what the reader already knows.
 */
export function followTranscript(path: string, from: Cursor, reader: Reader): Cursor {
  const file = runtime.stat(path);
  if (!file?.isFile) return from;
  const isSameFile = from.offset <= file.size && from.fingerprint === fingerprintAt(path, from.offset);
  const noted = notedRewinds(path).filter(([, to]) => to <= file.size);
  const notedEnds = noted.map(([, to]) => to);
  const isRewindUndone = isSameFile && from.notedEnds?.some((end) => !notedEnds.includes(end));
  if (isRewindUndone) reader.restart();
  let cursor = isSameFile && !isRewindUndone ? from : startOfTranscript();
  for (;;) {
    const known = String(cursor.branches.rewound);
    readLive(path, cursor, file.size, reader);
    if (noted.length > 0) addRewinds(cursor.branches, noted);
    if (String(cursor.branches.rewound) === known) break;
    cursor = rereadFrom(cursor);
    reader.restart();
  }
  return { ...cursor, notedEnds, fingerprint: fingerprintAt(path, cursor.offset) };
}
