// Whether a command changed anything that was there before it. That takes far less than a snapshot, whose time goes
// into searching every folder for new files.
import { git } from "../git/run.ts";
import { runtime } from "../system/runtime.ts";
import { below } from "./relative-paths.ts";
import { linkAt, look, stampOf } from "./save/file-saver.ts";
import { isAsStamped } from "./save/history.ts";
import { isSound, NO_SUBMODULES } from "./save/status.ts";
import { byPath, type Entry, isSame, type SavedRepository } from "./snapshot.ts";
import { describeFile } from "./store/content.ts";
import type { OpenCommand } from "./store/records.ts";
import { gitWithSavedIndex } from "./store/saved-index.ts";

/** It compares times and sizes with the index, and so lists a file that was only given another mode too. */
const DIFF_FILES = ["diff-files", "-z", "--name-only", NO_SUBMODULES];

async function touchedIn(root: string, saved: SavedRepository, isIndexAsSaved: boolean): Promise<string[] | undefined> {
  const worktree = below(root, saved.path);
  if (!saved.isListed || !isSound(saved) || !runtime.stat(`${worktree}/.git`)) return undefined;
  // The command may have had git take the new times into its index.
  const names = await (isIndexAsSaved ? git(worktree, DIFF_FILES) : gitWithSavedIndex(worktree, saved, DIFF_FILES));
  return names?.split("\0").flatMap((name) => (name ? below(saved.path, name) : []));
}

/** The committed files that may have changed, of those that the snapshot does not list. Undefined where git cannot say. */
export async function touchedBy({ root, before }: OpenCommand, isIndexAsSaved = false): Promise<string[] | undefined> {
  const listed = byPath(before.entries);
  const all: (string[] | undefined)[] = [];
  for (const saved of before.repositories) all.push(await touchedIn(root, saved, isIndexAsSaved));
  const touched = all.flatMap((paths) => paths ?? []).filter((path) => !listed.has(path));
  return touched.length === 0 && all.includes(undefined) ? undefined : touched;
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
