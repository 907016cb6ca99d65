// What a snapshot could not save, for the guard and for the user.
import type { Warn } from "../../contract/features.ts";
import { isInOutputFolder, isPassing } from "../file-kinds.ts";
import { below, covers, type Entry, parentsOf, type Snapshot, type Unsaved } from "../snapshot.ts";
import type { Intent } from "../store/records.ts";
import { type FileSaver, SAVING_MS } from "./file-saver.ts";
import { TOO_MANY_FILES } from "./finder.ts";
import { type Latest, NOT_NAMED } from "./take-snapshot.ts";

/** An absolute path that a command would destroy, and that has no saved copy. */
export interface Unprotected {
  path: string;
  why: string;
}

/** Git has an "unlisted" file, and output can be made again. */
export function unsavedWork({ entries }: Snapshot): (Entry & Unsaved)[] {
  return entries
    .filter((entry) => entry.kind === "unsaved")
    .filter(({ path, standing }) => standing !== "unlisted" && !isPassing(path))
    .filter(({ path, standing }) => standing !== "ignored" || !isInOutputFolder(`${path}/`));
}

export function unprotectedIn(root: string, snapshot: Snapshot, { destroys }: Intent): Unprotected[] {
  const destroyed = new Set(destroys);
  const holders = new Set(destroys.flatMap(parentsOf));
  const present = new Set(snapshot.entries.flatMap(({ path, kind }) => (kind === "folder" ? path : [])));
  // A named file has a copy of its own, but a named folder inside an unsaved one was not looked into.
  const holdsNamedFolder = (folder: string) =>
    holders.has(folder) && destroys.some((path) => present.has(path) && parentsOf(path).includes(folder));
  const files = unsavedWork(snapshot).filter(({ path }) => covers(destroyed, path) || holdsNamedFolder(path));
  const histories = snapshot.repositories.flatMap(({ path, history: { gap } }) =>
    gap && covers(destroyed, path) ? { path: below(path, ".git"), why: gap } : [],
  );
  return [...files, ...histories].map(({ path, why }) => ({ path: below(root, path), why }));
}

const unsavedFor = (latest: Latest | undefined, reason: string): string | undefined =>
  latest?.snapshot.entries.find((entry) => entry.kind === "unsaved" && entry.why === reason)?.path;

/** A lasting gap is told when it first appears, and lack of time once in a conversation. */
export function reportGaps(latest: Latest, earlier: Latest | undefined, saver: FileSaver, warn: Warn): void {
  const { root } = latest;
  if (saver.ranOutOfTime) {
    warn(`saving ${root} took over ${SAVING_MS / 1000} seconds, so \`baton undo\` may not have all of its files.`);
    return;
  }
  for (const reason of [TOO_MANY_FILES, NOT_NAMED]) {
    const path = unsavedFor(latest, reason);
    if (path !== undefined && unsavedFor(earlier, reason) === undefined) {
      warn(`${below(root, path)} ${reason}, so \`baton undo\` cannot bring all of it back.`);
    }
  }
}
