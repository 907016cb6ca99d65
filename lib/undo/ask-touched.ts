import { git } from "../git/run.ts";
import { runtime } from "../system/runtime.ts";
import { isSound, NO_SUBMODULES } from "./save/status.ts";
import type { SavedRepository } from "./snapshot.ts";

/** It compares times and sizes with the index, and so lists a file that was only given another mode too. */
const DIFF_FILES = ["diff-files", "-z", "--name-only", NO_SUBMODULES];

/** The committed files that may have changed since a snapshot. Undefined where git cannot say. */
export async function askTouched(
  worktree: string,
  saved: SavedRepository,
  isIndexAsSaved: boolean,
): Promise<string[] | undefined> {
  if (!saved.isListed || !isSound(saved) || !runtime.stat(`${worktree}/.git`)) return undefined;
  // The command may have had git take the new times into its index.
  const names = isIndexAsSaved
    ? await git(worktree, DIFF_FILES)
    : await (await import("./store/saved-index.ts")).gitWithSavedIndex(worktree, saved, DIFF_FILES);
  return names?.split("\0").slice(0, -1);
}
