// Whether a command changed anything that was there before it. That takes far less than a snapshot, whose time goes
// into searching every folder for new files.
import { git } from "../git/run.ts";
import { runtime } from "../system/runtime.ts";
import { below } from "./relative-paths.ts";
import { linkAt, look, SAVING_MS, stampOf } from "./save/file-saver.ts";
import { isAsStamped } from "./save/history.ts";
import { isSound, NO_SUBMODULES } from "./save/status.ts";
import { byPath, type Entry, isSame, type SavedRepository } from "./snapshot.ts";
import { describeFile } from "./store/content.ts";
import type { OpenCommand } from "./store/records.ts";
import { gitWithSavedIndex } from "./store/saved-index.ts";

/** It compares times and sizes with the index, and so lists a file that was only given another mode too. */
const DIFF_FILES = ["diff-files", "-z", "--name-only", NO_SUBMODULES];

export interface Touched {
  /** Git answered, and no git folder has changed. */
  isGitAsSaved: boolean;
  /** The committed files that may have changed, of those that the snapshot does not list. */
  paths: string[];
}

const UNKNOWN: Touched = { isGitAsSaved: false, paths: [] };

async function touchedIn({ root, gitFolders }: OpenCommand, saved: SavedRepository): Promise<Touched> {
  const worktree = below(root, saved.path);
  if (!saved.isListed || !isSound(saved) || !runtime.stat(`${worktree}/.git`)) return UNKNOWN;
  const isGitAsSaved = isAsStamped(saved.commonDir, gitFolders?.[saved.commonDir]);
  // The command may have had git take the new times into its index.
  const names = await (isGitAsSaved
    ? git(worktree, DIFF_FILES, SAVING_MS, { overlaps: true })
    : gitWithSavedIndex(worktree, saved, DIFF_FILES, true));
  if (names === undefined) return UNKNOWN;
  return { isGitAsSaved, paths: names.split("\0").flatMap((name) => (name ? below(saved.path, name) : [])) };
}

/** It never fails, so that it can be started long before it is waited for. */
export async function touchedBy(open: OpenCommand): Promise<Touched> {
  const all: Touched[] = [];
  for (const saved of open.before.repositories) all.push(await touchedIn(open, saved).catch(() => UNKNOWN));
  const listed = byPath(open.before.entries);
  return {
    isGitAsSaved: all.every(({ isGitAsSaved }) => isGitAsSaved),
    paths: all.flatMap(({ paths }) => paths).filter((path) => !listed.has(path)),
  };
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

/** True where the command can at most have made new files. */
export async function changedNothing({ root, before }: OpenCommand, touched: Promise<Touched>): Promise<boolean> {
  for (const entry of before.entries) {
    if (!(await isAsSaved(below(root, entry.path), entry))) return false;
  }
  const { isGitAsSaved, paths } = await touched;
  return isGitAsSaved && paths.length === 0;
}
