// File content, in pieces that are named by their hash. A log that grows or a database with one changed page
// shares most pieces with its earlier versions, and no file has to fit in memory.

import { runtime } from "../../system/runtime.ts";
import { writeAtomically } from "../../system/write-files.ts";
import type { Entry, SavedFile } from "../snapshot.ts";
import { readJson } from "./json-content.ts";
import { BLOCK_BYTES, storePath } from "./layout.ts";

const CHUNK_BYTES = 1 << 20;
const SMALLEST_CUT = 4096;

export const chunkName = async (bytes: Uint8Array): Promise<string> => (await runtime.sha256(bytes)).slice(0, 32);

export function* piecesOfFile(path: string, size: number): Generator<Uint8Array> {
  const file = runtime.open(path);
  try {
    for (let start = 0; start < size; start += CHUNK_BYTES) {
      const piece = new Uint8Array(Math.min(CHUNK_BYTES, size - start));
      let filled = 0;
      for (let read = 1; read > 0 && filled < piece.length; filled += read) {
        read = file.read(piece.subarray(filled), start + filled);
      }
      if (filled > 0) yield piece.subarray(0, filled);
    }
  } finally {
    file.close();
  }
}

/**
 * Git's index is rewritten all day, with a few entries put in or taken out. Cut wherever a rare pair of bytes occurs
 * in its hashes, the pieces between the changes stay the same.
 */
export function* piecesOfIndex(path: string): Generator<Uint8Array> {
  const bytes = runtime.readFile(path);
  for (let start = 0; start < bytes.length; ) {
    let cut = bytes.indexOf(0xa7, start + SMALLEST_CUT);
    while (cut >= 0 && (bytes[cut + 1] ?? 0) < 0xf0) cut = bytes.indexOf(0xa7, cut + 1);
    const end = cut < 0 ? bytes.length : cut;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** As the store would name it, without storing it. */
export async function describeFile(path: string): Promise<SavedFile> {
  const { mode = 0, size = 0, modifiedMs = 0 } = runtime.lstat(path) ?? {};
  const chunks: string[] = [];
  for (const piece of piecesOfFile(path, size)) chunks.push(await chunkName(piece));
  return { kind: "file", mode, size, chunks, modifiedMs };
}

export class ContentWriter {
  addedBytes = 0;

  async add(bytes: Uint8Array): Promise<string> {
    const name = await chunkName(bytes);
    const path = storePath("content", name);
    // After a power cut a piece can be there but empty.
    if (runtime.stat(path)?.size !== bytes.length) {
      writeAtomically(path, bytes);
      this.addedBytes += diskBytes(bytes.length);
    }
    return name;
  }

  async addJson(value: unknown): Promise<string[]> {
    return [await this.add(new TextEncoder().encode(JSON.stringify(value)))];
  }
}

/** What a file of this size takes up on most file systems. */
export const diskBytes = (size: number): number => Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;

export const readChunk = (name: string): Uint8Array => runtime.readFile(storePath("content", name));

/** A saved file's whole content, behind `header`. */
export function joinedChunks({ chunks, size }: SavedFile, header = new Uint8Array()): Uint8Array {
  const bytes = new Uint8Array(header.length + size);
  let filled = 0;
  for (const piece of [header, ...chunks.map(readChunk)]) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

/** Empty where the list is damaged, which must not stop the next save or pruning. */
export function historyEntries(files: string[]): Entry[] {
  try {
    return readJson(files);
  } catch {
    return [];
  }
}

/** Throws rather than give a piece that has been damaged. */
export async function* verifiedPieces(chunks: string[]): AsyncGenerator<Uint8Array> {
  for (const name of chunks) {
    const bytes = runtime.stat(storePath("content", name)) && readChunk(name);
    if (!bytes || (await chunkName(bytes)) !== name) throw new Error("its saved copy is damaged");
    yield bytes;
  }
}
