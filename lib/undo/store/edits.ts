// Which files Claude itself wrote, and when. That tells its scratch files from the user's work, and an edit made
// while a command ran from the command's own doing.

import { realPath } from "../../commands/disk.ts";
import { resolve } from "../../deps/path.ts";
import { fileInfo, modifiedAt, readText } from "../../system/read-files.ts";
import { appendText } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import { asString, type JsonObject } from "../../text/json.ts";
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
  priorSize?: number;
  /** How long the file will be after a call of a file tool, where its input tells. */
  size?: number;
}

export function noteEdits(session: string, edits: Edit[]): void {
  const lines = edits.map((edit) => `${JSON.stringify(edit)}\n`);
  if (lines.length > 0) appendText(storePath("edits", shortHash(session)), lines.join(""));
}

const byteLength = (text: unknown): number => new TextEncoder().encode(asString(text)).length;

function sizeAfter(input: JsonObject, priorSize = 0): number | undefined {
  if (typeof input.content === "string") return byteLength(input.content);
  if (typeof input.new_string !== "string" || input.replace_all) return undefined;
  return priorSize + byteLength(input.new_string) - byteLength(input.old_string);
}

export function noteToolEdit(session: string, cwd: string, typed: string, input: JsonObject): void {
  const path = realPath(resolve(cwd, typed));
  const { modifiedMs: priorMs, size: priorSize } = fileInfo(path) ?? {};
  const size = priorMs === undefined ? undefined : sizeAfter(input, priorSize);
  noteEdits(session, [{ path, isNew: priorMs === undefined, atMs: Date.now(), priorMs, priorSize, size }]);
}

export function noteWritten(session: string, cwd: string, typed: string): void {
  const path = realPath(resolve(cwd, typed));
  noteEdits(session, [{ path, isNew: false, modifiedMs: modifiedAt(path) }]);
}

export function isMadeIn(session: string, cwd: string, typed: string): boolean {
  const path = realPath(resolve(cwd, typed));
  const quoted = JSON.stringify(path);
  const lines = (readText(storePath("edits", shortHash(session))) ?? "").split("\n");
  // A long conversation has thousands of lines, so none is parsed.
  return lines.some((line) => line.includes(quoted) && line.includes('"isNew":true'));
}
