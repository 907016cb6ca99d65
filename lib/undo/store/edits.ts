// Which files Claude itself wrote, and when. That tells its scratch files from the user's work, and an edit made
// while a command ran from the command's own doing.

import { realPath } from "../../commands/disk.ts";
import { resolve } from "../../deps/path.ts";
import { exists, listFolder, modifiedAt, readText } from "../../system/read-files.ts";
import { appendText } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { storePath } from "./layout.ts";

export interface Edit {
  /** Absolute. */
  path: string;
  isNew: boolean;
  /** Only for the client's own file tools. */
  atMs?: number;
  /** The file's time as Claude left it. */
  modifiedMs?: number;
}

export function noteEdits(session: string, edits: Edit[]): void {
  const lines = edits.map((edit) => `${JSON.stringify(edit)}\n`);
  if (lines.length > 0) appendText(storePath("edits", shortHash(session)), lines.join(""));
}

export function noteToolEdit(session: string, cwd: string, typed: string): void {
  const path = realPath(resolve(cwd, typed));
  noteEdits(session, [{ path, isNew: !exists(path), atMs: Date.now() }]);
}

function editsIn(name: string): Edit[] {
  const lines = (readText(storePath("edits", name)) ?? "").split("\n");
  return lines.flatMap((line) => (parseObject(line) as Edit | undefined) ?? []);
}

export function noteWritten(session: string, cwd: string, typed: string): void {
  const path = realPath(resolve(cwd, typed));
  noteEdits(session, [{ path, isNew: false, modifiedMs: modifiedAt(path) }]);
}

export function isMadeIn(session: string, cwd: string, typed: string): boolean {
  const made: Edit = { path: realPath(resolve(cwd, typed)), isNew: true };
  // Searched as text, since a long conversation has thousands of lines.
  return (readText(storePath("edits", shortHash(session))) ?? "").includes(JSON.stringify(made).slice(0, -1));
}

/** Whether a file was made in this conversation and, given its time, has been written by nobody else since. */
export function authorshipIn(session: string): (path: string, modifiedMs?: number) => boolean {
  const edits = editsIn(shortHash(session));
  const made = new Set(edits.filter(({ isNew }) => isNew).map(({ path }) => path));
  const left = new Map(edits.map(({ path, modifiedMs }) => [path, modifiedMs]));
  return (path, modifiedMs = 0) => made.has(path) && Math.abs((left.get(path) ?? modifiedMs) - modifiedMs) < 1;
}

/** In any conversation. */
export function filesEditedSince(sinceMs: number): Set<string> {
  // File times are coarser than the clock.
  const isRecent = (name: string) => (modifiedAt(storePath("edits", name)) ?? 0) >= sinceMs - TIME_STEP_MS;
  const edits = listFolder(storePath("edits")).filter(isRecent).flatMap(editsIn);
  return new Set(edits.filter(({ atMs = 0 }) => atMs > sinceMs).map(({ path }) => path));
}
