// One file for each conversation: a line of JSON with its summary, its lines of terms, and then the rest as JSON.
// A search decodes only the first two, and scanning them is quicker than loading an inverted index would be.
import { join } from "../deps/path.ts";
import { listFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { cacheDir } from "../system/standard-folders.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile, writeAtomically } from "../system/write-files.ts";
import { parseObject } from "../text/json.ts";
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

const folder = (): string => join(cacheDir(), "search");
const pathOf = (id: string): string => `${folder()}/${safeName(id)}`;
const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

function split(id: string): { summary: Summary; lines: Uint8Array; body: Uint8Array } | undefined {
  try {
    const bytes = runtime.readFile(pathOf(id));
    const start = bytes.indexOf(NEWLINE) + 1;
    const { version, linesBytes, bodyBytes, summary } = parseObject(decoder.decode(bytes.subarray(0, start))) ?? {};
    const middle = start + Number(linesBytes);
    if (version !== VERSION || middle + Number(bodyBytes) !== bytes.length) return undefined;
    return { summary: summary as Summary, lines: bytes.subarray(start, middle), body: bytes.subarray(middle) };
  } catch {
    return undefined;
  }
}

/** Read again when it is wanted, so that a search holds only the terms. Another process may have replaced it by then. */
function bodyOf(id: string, stamp: string): Body | undefined {
  const parts = split(id);
  return parts?.summary.stamp === stamp ? (parseObject(decoder.decode(parts.body)) as Body | undefined) : undefined;
}

/** Undefined when there is none, or it is cut or of another version. */
export function readEntry(id: string): Entry | undefined {
  const parts = split(id);
  if (!parts) return undefined;
  const { summary } = parts;
  return { summary, lines: decoder.decode(parts.lines), body: () => bodyOf(id, summary.stamp) };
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
