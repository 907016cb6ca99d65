// One file for each conversation: a line of JSON with its summary, its lines of terms, and then the rest as JSON.
// A search decodes only the first two, and scanning them is quicker than loading an inverted index would be.
import { join } from "../deps/path.ts";
import { listFolder } from "../system/read-files.ts";
import { type OpenFile, runtime } from "../system/runtime.ts";
import { cacheDir } from "../system/standard-folders.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile, writeAtomically } from "../system/write-files.ts";
import { asNumber, parseObject } from "../text/json.ts";
import type { Passage } from "./passage.ts";
import type { Reading } from "./read-transcript.ts";

/** Raise this when the terms, the passages or what is redacted change. Every entry is then made anew. */
const VERSION = 2;
const NEWLINE = 10;

export interface Summary {
  /** The size and time of each file that the entry was made from. */
  stamp: string;
  goal: string;
  activeMs: number;
  folder: string;
  project?: string;
  branch?: string;
  /** The ids of the conversations whose task this one went on with. */
  continues?: string[];
}

export interface Entry {
  summary: Summary;
  /** One line for each passage of `passagesOf(body)`. */
  lines: string;
  /** Undefined when it is damaged. */
  body(): Body | undefined;
}

export interface Body {
  /** What the transcript or the archive gave, and which file that was. */
  reading: Reading;
  isArchived: boolean;
  /** The title, and what the handoff adds. */
  added: Passage[];
}

export const passagesOf = ({ reading, added }: Body): Passage[] => [...added, ...reading.passages];

let knownFolder: string | undefined;

function folder(): string {
  knownFolder ??= join(cacheDir(), "search");
  return knownFolder;
}

const pathOf = (id: string): string => `${folder()}/${safeName(id)}`;
const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

/** Most entries have their header and terms within this. One buffer serves all, because new memory is slow. */
const opening = new Uint8Array(1 << 15);

interface Part {
  summary: Summary;
  text: string;
}

function partOf(file: OpenFile, part: "lines" | "body"): Part | undefined {
  const known = opening.subarray(0, file.read(opening, 0));
  const start = known.indexOf(NEWLINE) + 1;
  const { version, linesBytes, bodyBytes, summary } = parseObject(decoder.decode(known.subarray(0, start))) ?? {};
  if (version !== VERSION) return undefined;
  const from = part === "lines" ? start : start + asNumber(linesBytes);
  const size = asNumber(part === "lines" ? linesBytes : bodyBytes);
  const isKnown = from + size <= known.length;
  const bytes = isKnown ? known.subarray(from, from + size) : new Uint8Array(size);
  if (!isKnown && file.read(bytes, from) < size) return undefined;
  return { summary: summary as Summary, text: decoder.decode(bytes) };
}

/** Undefined when there is no entry, or it is cut or of another version. */
function readPart(id: string, part: "lines" | "body"): Part | undefined {
  let file: OpenFile | undefined;
  try {
    file = runtime.open(pathOf(id));
    return partOf(file, part);
  } catch {
    return undefined;
  } finally {
    file?.close();
  }
}

/** Read when it is wanted, so that a search holds only the terms. Another process may have replaced it by then. */
function bodyOf(id: string, stamp: string): Body | undefined {
  const body = readPart(id, "body");
  return body?.summary.stamp === stamp ? (parseObject(body.text) as Body | undefined) : undefined;
}

export function readEntry(id: string): Entry | undefined {
  const lines = readPart(id, "lines");
  return lines && { summary: lines.summary, lines: lines.text, body: () => bodyOf(id, lines.summary.stamp) };
}

/** Where the cache cannot be written, as in a sandboxed shell, the entry lasts for this search alone. */
export function storeEntry(id: string, summary: Summary, lines: string, body: Body): Entry {
  const [terms, rest] = [encoder.encode(lines), encoder.encode(JSON.stringify(body))];
  const sizes = { linesBytes: terms.length, bodyBytes: rest.length };
  const header = encoder.encode(`${JSON.stringify({ version: VERSION, ...sizes, summary })}\n`);
  const bytes = new Uint8Array(header.length + terms.length + rest.length);
  bytes.set(header);
  bytes.set(terms, header.length);
  bytes.set(rest, header.length + terms.length);
  try {
    writeAtomically(pathOf(id), bytes);
    return { summary, lines, body: () => bodyOf(id, summary.stamp) };
  } catch {
    return { summary, lines, body: () => body };
  }
}

export const removeEntry = (id: string): void => removeFile(pathOf(id));

/** Removes every entry but these. */
export function keepOnly(ids: string[]): void {
  const kept = new Set(ids.map(safeName));
  try {
    for (const name of listFolder(folder())) {
      // Another search may be about to rename its scratch file. It then does without the cache for that entry.
      if (!kept.has(name)) removeFile(join(folder(), name));
    }
  } catch {
    // A cache that cannot be changed from here is tidied by the next search or pruning that can.
  }
}
