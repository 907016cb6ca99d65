// Whether a command changed anything that was there before it. That takes far less than a snapshot, whose time goes
// into searching every folder for new files.

import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { askTouched } from "./ask-touched.ts";
import { mayBeSince } from "./file-times.ts";
import { below, parentsOf } from "./relative-paths.ts";
import type { Entry, SavedRepository } from "./snapshot.ts";
import { isAsStamped, stampOf } from "./stamps.ts";
import { readJson } from "./store/json-content.ts";
import { namedBy, type OpenCommand } from "./store/records.ts";

function isAsSaved(entry: Entry, { root, startedMs }: OpenCommand): boolean {
  const info = runtime.lstat(below(root, entry.path));
  if (!info) return entry.kind === "absent";
  if (entry.kind === "absent") return false;
  if (entry.kind === "generated") return true;
  if (entry.kind === "folder") return info.isDirectory && info.mode === entry.mode;
  if (entry.kind === "link") return info.isSymlink && !mayBeSince(info.changedMs, startedMs);
  if (entry.kind === "unsaved" && entry.isFolder) return info.isDirectory;
  if (entry.kind === "file" && entry.stamp) return entry.stamp === stampOf(info);
  const isSameMode = entry.kind === "unsaved" || info.mode === entry.mode;
  const isSameText = info.size === entry.size && info.modifiedMs === entry.modifiedMs;
  return isSameMode && isSameText && !mayBeSince(info.changedMs, startedMs);
}

/** Of the many folders of loose objects, that of the current commit stands for all. */
function hasKeptObjects({ commonDir, commit = "" }: SavedRepository, sinceMs: number): boolean {
  return ["", "pack", commit.slice(0, 2)].every(
    (folder) => !mayBeSince(runtime.changedAt(`${commonDir}/objects/${folder}`) ?? 0, sinceMs),
  );
}

/** Whether the git folders and the saved paths, apart from `except`, are as they were. */
export function isAllAsSaved(open: OpenCommand, except?: Set<string>): boolean {
  const { before, gitFolders, startedMs } = open;
  const check = () =>
    before.entries.every((entry) => except?.has(entry.path) || isAsSaved(entry, open)) &&
    before.repositories.every(
      (saved) => isAsStamped(saved.commonDir, gitFolders?.[saved.commonDir]) && hasKeptObjects(saved, startedMs),
    );
  return unlessUnreadable(check) ?? false;
}

/** The files that a command wrote, with their folders, where its text names them all and nothing else has changed. */
export function onlyWritten(open: OpenCommand): Set<string> | undefined {
  const named = namedBy(open.intent);
  if (!open.intent.writesOnlyNamed) return undefined;
  const paths = new Set(named.flatMap((path) => [path, ...parentsOf(path)]));
  // What is written through a link has another name.
  const hasLink = open.before.entries.some(({ path, kind }) => kind === "link" && paths.has(path));
  return !hasLink && isAllAsSaved(open, paths) ? paths : undefined;
}

/** From the repository's top. A small one also gives its folders. */
async function touchedIn({ root, startedMs, gitFolders }: OpenCommand, saved: SavedRepository) {
  const worktree = below(root, saved.path);
  if (saved.tracked) {
    const wasTouched = (name: string) => mayBeSince(runtime.changedAt(`${worktree}/${name}`) ?? startedMs, startedMs);
    return readJson<string[]>(saved.tracked).filter(wasTouched);
  }
  return askTouched(worktree, saved, isAsStamped(saved.commonDir, gitFolders?.[saved.commonDir]));
}

export interface Touched {
  /** The committed paths that may have changed, less the files that the snapshot lists. */
  paths: string[];
  /** False where git could not say for some repository. */
  isComplete: boolean;
}

export async function touchedBy(open: OpenCommand): Promise<Touched> {
  const listed = new Set(open.before.entries.filter(({ kind }) => kind !== "folder").map(({ path }) => path));
  const paths: string[] = [];
  let isComplete = true;
  for (const saved of open.before.repositories) {
    // On a full disk there is no room for the index to compare with, and a loss must still be told.
    const names = await touchedIn(open, saved).catch(() => undefined);
    isComplete &&= names !== undefined;
    for (const name of names ?? []) paths.push(below(saved.path, name));
  }
  return { paths: paths.filter((path) => !listed.has(path)), isComplete };
}
