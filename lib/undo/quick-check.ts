// Whether a command changed anything that was there before it. That takes far less than a snapshot, whose time goes
// into searching every folder for new files.
import { git } from "../git/run.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { mayBeSince } from "./file-times.ts";
import { below } from "./relative-paths.ts";
import { linkAt, look, stampOf } from "./save/file-saver.ts";
import { isAsStamped } from "./save/history.ts";
import { isSound, NO_SUBMODULES } from "./save/status.ts";
import { byPath, type Entry, isSame, type SavedRepository } from "./snapshot.ts";
import { describeFile, readJson } from "./store/content.ts";
import type { OpenCommand } from "./store/records.ts";
import { gitWithSavedIndex } from "./store/saved-index.ts";

/** It compares times and sizes with the index, and so lists a file that was only given another mode too. */
const DIFF_FILES = ["diff-files", "-z", "--name-only", NO_SUBMODULES];

function wasTouched(file: string, sinceMs: number): boolean {
  const info = unlessUnreadable(() => runtime.lstat(file));
  return !info || mayBeSince(info.changedMs, sinceMs);
}

/** From the repository's top. A small one also gives its folders. */
async function touchedIn({ root, startedMs }: OpenCommand, saved: SavedRepository, isIndexAsSaved: boolean) {
  const worktree = below(root, saved.path);
  if (saved.tracked)
    return readJson<string[]>(saved.tracked).filter((name) => wasTouched(`${worktree}/${name}`, startedMs));
  if (!saved.isListed || !isSound(saved) || !runtime.stat(`${worktree}/.git`)) return undefined;
  // The command may have had git take the new times into its index.
  const names = await (isIndexAsSaved ? git(worktree, DIFF_FILES) : gitWithSavedIndex(worktree, saved, DIFF_FILES));
  return names?.split("\0").slice(0, -1);
}

/** The committed paths that may have changed, less the files that the snapshot lists. Undefined where git cannot say. */
export async function touchedBy(open: OpenCommand, isIndexAsSaved = false): Promise<string[] | undefined> {
  const listed = byPath(open.before.entries);
  const touched: string[] = [];
  let isKnown = true;
  for (const saved of open.before.repositories) {
    const names = await touchedIn(open, saved, isIndexAsSaved);
    isKnown &&= names !== undefined;
    for (const path of names?.map((name) => below(saved.path, name)) ?? []) {
      if ((listed.get(path)?.kind ?? "folder") === "folder") touched.push(path);
    }
  }
  return isKnown || touched.length > 0 ? touched : undefined;
}

async function hasSameContent(file: string, entry: Entry): Promise<boolean> {
  return isSame(await describeFile(file).catch(() => undefined), entry);
}

function isAsSaved(file: string, entry: Entry): boolean | Promise<boolean> {
  const info = look(file);
  if (!info || "kind" in info) return entry.kind === (info?.kind ?? "absent");
  switch (entry.kind) {
    case "file":
      if (entry.stamp) return entry.stamp === stampOf(info);
      return info.isFile && info.modifiedMs === entry.modifiedMs && hasSameContent(file, entry);
    case "folder":
      return info.isDirectory && info.mode === entry.mode;
    case "link":
      return info.isSymlink && isSame(linkAt(file, info), entry);
    case "unsaved":
      return entry.isFolder ? info.isDirectory : info.size === entry.size && info.modifiedMs === entry.modifiedMs;
    default:
      return entry.kind === "generated";
  }
}

/** Whether the saved paths and the git folders are as they were. It starts no program. */
export async function isAllAsSaved({ root, before, gitFolders }: OpenCommand): Promise<boolean> {
  for (const entry of before.entries) {
    if (!(await isAsSaved(below(root, entry.path), entry))) return false;
  }
  return before.repositories.every(({ commonDir }) => isAsStamped(commonDir, gitFolders?.[commonDir]));
}
