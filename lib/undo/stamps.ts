// Tells that a file has not changed, without reading it.
import { listFolder } from "../system/read-files.ts";
import { type FileInfo, runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";

/** Tells without a walk whether a git folder has changed. */
export interface GitFolderStamp {
  /** Git replaces a ref by renaming, which shows in its folder's stamp. So these few paths stand for the whole. */
  witnesses: string[];
  /** Empty when a change could still go unseen. */
  stamp: string;
}

export const stampOf = ({ size, modifiedMs, changedMs, inode, mode }: FileInfo): string =>
  `${size},${modifiedMs},${changedMs},${inode},${mode}`;

/** The git folder itself, or that of a linked worktree. */
export const isTopOfGit = (path: string): boolean =>
  path === "" || (path.startsWith("worktrees/") && path.split("/").length === 2);

export const namesWithoutLocks = (folder: string): string[] =>
  listFolder(folder)
    .filter((name) => !name.endsWith(".lock"))
    .sort();

/** Every `git status` leaves its time on the top folder, by a lock that comes and goes. So there the names count. */
function witnessOf(commonDir: string, path: string): string {
  if (isTopOfGit(path)) return namesWithoutLocks(`${commonDir}/${path}`).join();
  const info = runtime.lstat(`${commonDir}/${path}`);
  return info ? stampOf(info) : "";
}

export const stampOfAll = (stamps: string[]): string => shortHash(stamps.join(" "));

export const isAsStamped = (commonDir: string, known: GitFolderStamp | undefined): boolean =>
  known !== undefined && known.stamp === stampOfAll(known.witnesses.map((path) => witnessOf(commonDir, path)));
