import { findRepository } from "../git/repository.ts";
import { exists, modifiedAt } from "../system/read-files.ts";

/** When the stash last changed: 0 if it is empty, and undefined where git's files do not say. */
export function stashChangedMs(worktree: string): number | undefined {
  const gitDir = exists(worktree) ? findRepository(worktree)?.commonDir : undefined;
  return gitDir && exists(`${gitDir}/logs`) ? (modifiedAt(`${gitDir}/logs/refs/stash`) ?? 0) : undefined;
}
