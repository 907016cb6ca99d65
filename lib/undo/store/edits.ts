// Which files Claude itself wrote, and when. That tells its scratch files from the user's work, and an edit made
// while a command ran from the command's own doing.

import { realPath } from "../../commands/disk.ts";
import { resolve } from "../../deps/path.ts";
import { modifiedAt, readText } from "../../system/read-files.ts";
import { appendText } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import { storePath } from "./layout.ts";

export interface Edit {
  /** Absolute. */
  path: string;
  isNew: boolean;
  /** Only for the client's own file tools. */
  atMs?: number;
  /** The file's time as Claude left it. */
  modifiedMs?: number;
  /** The file's time as Claude found it. */
  priorMs?: number;
}

export function noteEdits(session: string, edits: Edit[]): void {
  const lines = edits.map((edit) => `${JSON.stringify(edit)}\n`);
  if (lines.length > 0) appendText(storePath("edits", shortHash(session)), lines.join(""));
}

export function noteToolEdit(session: string, cwd: string, typed: string): void {
  const path = realPath(resolve(cwd, typed));
  const priorMs = modifiedAt(path);
  noteEdits(session, [{ path, isNew: priorMs === undefined, atMs: Date.now(), priorMs }]);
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
