// What a snapshot could not save, for the guard and for the user.

import type { Work } from "../../commands/effects.ts";
import type { Warn } from "../../contract/features.ts";
import { isInOutputFolder, isLeftover } from "../file-kinds.ts";
import type { Foresight } from "../foresee.ts";
import { below, isWithin } from "../relative-paths.ts";
import type { Entry, Snapshot, Standing, Unsaved } from "../snapshot.ts";
import { SAVING_MS } from "../store/layout.ts";
import type { FileSaver } from "./file-saver.ts";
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
    .filter(({ path, standing }) => standing !== "unlisted" && !isLeftover(path))
    .filter(({ path, standing }) => standing !== "ignored" || !isInOutputFolder(`${path}/`));
}

const WORK: Record<Standing, Work | undefined> = {
  changed: "unstaged",
  untracked: "untracked",
  ignored: "ignored",
  unlisted: undefined,
};

export function unprotectedIn(root: string, snapshot: Snapshot, { mayDestroy }: Foresight): Unprotected[] {
  // A named file has a copy of its own, but a named folder inside an unsaved one was not looked into.
  const holdsTarget = (folder: string) =>
    snapshot.entries.some(
      ({ kind, path }) => kind === "folder" && isWithin(folder, path) && mayDestroy(below(root, path)),
    );
  const files = unsavedWork(snapshot).filter(
    ({ path, standing, isFolder }) => mayDestroy(below(root, path), WORK[standing]) || (isFolder && holdsTarget(path)),
  );
  return files.map(({ path, why }) => ({ path: below(root, path), why }));
}

const unsavedFor = ({ snapshot }: Latest, reason: string): string | undefined =>
  snapshot.entries.find((entry) => entry.kind === "unsaved" && entry.why === reason)?.path;

/** A lasting gap is told once, and lack of time once in a conversation. Save `latest` afterwards. */
export function reportGaps(latest: Latest, saver: FileSaver, warn: Warn): void {
  const { root, toldGaps = [] } = latest;
  if (saver.ranOutOfTime) {
    warn(`saving ${root} took over ${SAVING_MS / 1000} seconds, so \`baton undo\` may not have all of its files.`);
    return;
  }
  latest.toldGaps = [];
  for (const reason of [TOO_MANY_FILES, NOT_NAMED]) {
    const path = unsavedFor(latest, reason);
    if (path === undefined) continue;
    if (!toldGaps.includes(reason))
      warn(`${below(root, path)} ${reason}, so \`baton undo\` cannot bring all of it back.`);
    latest.toldGaps.push(reason);
  }
}
