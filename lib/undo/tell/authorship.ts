// What the notes of Claude's edits say about who wrote a file.
import { listFolder, modifiedAt, readText } from "../../system/read-files.ts";
import { DAY } from "../../text/age.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { TICK_MS, TIME_STEP_MS } from "../file-times.ts";
import type { Edit } from "../store/edits.ts";
import { storePath } from "../store/layout.ts";

function editsIn(name: string): Edit[] {
  const lines = (readText(storePath("edits", name)) ?? "").split("\n");
  return lines.flatMap((line) => (parseObject(line) as Edit | undefined) ?? []);
}

/** In any conversation. */
function editsSince(sinceMs: number): Edit[] {
  const timeOf = (name: string) => modifiedAt(storePath("edits", name)) ?? 0;
  // File times are coarser than the clock.
  const recent = listFolder(storePath("edits")).filter((name) => timeOf(name) >= sinceMs - TIME_STEP_MS);
  return recent.sort((a, b) => timeOf(a) - timeOf(b)).flatMap(editsIn);
}

/** Whether Claude made a file and, given its time, nobody else has written it since. */
type Authorship = (path: string, modifiedMs?: number) => boolean;

export const authorshipIn = (session: string): Authorship => authorshipBy(editsIn(shortHash(session)));

/** Across the conversations of the last day. */
export const recentAuthorship = (): Authorship => authorshipBy(editsSince(Date.now() - DAY));

function authorshipBy(edits: Edit[]): Authorship {
  const made = new Set(edits.filter(({ isNew }) => isNew).map(({ path }) => path));
  const left = new Map(edits.map(({ path, modifiedMs }) => [path, modifiedMs]));
  return (path, modifiedMs = 0) => made.has(path) && Math.abs((left.get(path) ?? modifiedMs) - modifiedMs) < 1;
}

/** No hook need follow an edit. A write is taken for the call's if it has the right size or, failing one, came at once. */
const AT_ONCE_MS = 500;
const AFTER_A_QUESTION_MS = 60_000;

interface Sighting {
  modifiedMs: number;
  size?: number;
}

function isLeftBy({ atMs, modifiedMs = 0, size }: Edit, file: Sighting): boolean {
  if (atMs === undefined) return Math.abs(modifiedMs - file.modifiedMs) < 1;
  const delayMs = file.modifiedMs - atMs;
  if (delayMs < -TICK_MS) return false;
  return size === undefined ? delayMs < AT_ONCE_MS : size === file.size && delayMs < AFTER_A_QUESTION_MS;
}

/** The times of the earlier versions of a file, back to the last one that someone other than Claude wrote. */
export function versionsBehind(session: string, path: string, latest: Sighting): number[] {
  const times: number[] = [];
  let file = latest;
  // The note after a call has the file as a formatter left it, and vouches for the note before that call.
  let isVouchedFor = false;
  for (const edit of editsIn(shortHash(session)).reverse()) {
    if (edit.path !== path || !(isVouchedFor || isLeftBy(edit, file))) continue;
    isVouchedFor = edit.priorMs === undefined && edit.atMs === undefined && !edit.isNew;
    if (edit.priorMs === undefined) continue;
    times.push(edit.priorMs);
    file = { modifiedMs: edit.priorMs, size: edit.priorSize };
  }
  return times;
}

/** In any conversation. */
export function filesEditedSince(sinceMs: number): Set<string> {
  const edits = editsSince(sinceMs);
  return new Set(edits.filter(({ atMs = 0 }) => atMs > sinceMs).map(({ path }) => path));
}
