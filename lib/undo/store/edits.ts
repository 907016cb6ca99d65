// Which files Claude itself wrote, and when. That tells its scratch files from the user's work, and an edit made
// while a command ran from the command's own doing.
import { realPath } from "../../commands/disk.ts";
import { resolve } from "../../deps/path.ts";
import { appendText, exists, listFolder, modifiedAt, readText } from "../../system/files.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { storePath } from "./layout.ts";

interface Edit {
  /** Absolute. */
  path: string;
  isNew: boolean;
  /** Only for the client's own file tools. */
  atMs?: number;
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

export function filesMadeIn(session: string): Set<string> {
  return new Set(editsIn(shortHash(session)).flatMap(({ path, isNew }) => (isNew ? path : [])));
}

/** In any conversation. */
export function filesEditedSince(sinceMs: number): Set<string> {
  // File times are coarser than the clock.
  const isRecent = (name: string) => (modifiedAt(storePath("edits", name)) ?? 0) >= sinceMs - 2000;
  const edits = listFolder(storePath("edits")).filter(isRecent).flatMap(editsIn);
  return new Set(edits.filter(({ atMs = 0 }) => atMs > sinceMs).map(({ path }) => path));
}
