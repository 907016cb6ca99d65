// What the notes of Claude's edits say about who wrote a file.
import { listFolder, modifiedAt, readText } from "../../system/read-files.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { TICK_MS, TIME_STEP_MS } from "../file-times.ts";
import type { Edit } from "../store/edits.ts";
import { storePath } from "../store/layout.ts";

function editsIn(name: string): Edit[] {
  const lines = (readText(storePath("edits", name)) ?? "").split("\n");
  return lines.flatMap((line) => (parseObject(line) as Edit | undefined) ?? []);
}

/** Whether a file was made in this conversation and, given its time, has been written by nobody else since. */
export function authorshipIn(session: string): (path: string, modifiedMs?: number) => boolean {
  const edits = editsIn(shortHash(session));
  const made = new Set(edits.filter(({ isNew }) => isNew).map(({ path }) => path));
  const left = new Map(edits.map(({ path, modifiedMs }) => [path, modifiedMs]));
  return (path, modifiedMs = 0) => made.has(path) && Math.abs((left.get(path) ?? modifiedMs) - modifiedMs) < 1;
}

/** No hook need follow an edit, so a write this soon after the call is taken for the call's. */
const WRITTEN_WITHIN_MS = 30_000;

function isLeftBy({ atMs, modifiedMs }: Edit, fileMs: number): boolean {
  if (atMs === undefined) return Math.abs((modifiedMs ?? 0) - fileMs) < 1;
  return fileMs >= atMs - TICK_MS && fileMs < atMs + WRITTEN_WITHIN_MS;
}

/** The times of the earlier versions of a file, back to the last one that someone other than Claude wrote. */
export function versionsBehind(session: string, path: string, modifiedMs: number): number[] {
  const times: number[] = [];
  for (const edit of editsIn(shortHash(session)).reverse()) {
    const fileMs = times.at(-1) ?? modifiedMs;
    if (edit.path === path && edit.priorMs !== undefined && isLeftBy(edit, fileMs)) times.push(edit.priorMs);
  }
  return times;
}

/** In any conversation. */
export function filesEditedSince(sinceMs: number): Set<string> {
  // File times are coarser than the clock.
  const isRecent = (name: string) => (modifiedAt(storePath("edits", name)) ?? 0) >= sinceMs - TIME_STEP_MS;
  const edits = listFolder(storePath("edits")).filter(isRecent).flatMap(editsIn);
  return new Set(edits.filter(({ atMs = 0 }) => atMs > sinceMs).map(({ path }) => path));
}
