import { findRepository } from "../git/repository.ts";
import { exists, modifiedAt, readText } from "../system/read-files.ts";
import type { Progress } from "./progress/progress.ts";

/** The stash's reflog. Undefined where git keeps its logs in another form. */
function stashLog(worktree: string): string | undefined {
  const gitDir = exists(worktree) ? findRepository(worktree)?.commonDir : undefined;
  return gitDir && exists(`${gitDir}/logs`) ? `${gitDir}/logs/refs/stash` : undefined;
}

/** When the stash last changed: 0 if it is empty, and undefined where git's files do not say. */
export function stashChangedMs(worktree: string): number | undefined {
  const log = stashLog(worktree);
  return log === undefined ? undefined : (modifiedAt(log) ?? 0);
}

/** To the second, when the newest stash was made. */
function newestStashMs(worktree: string): number {
  const log = stashLog(worktree);
  return Number(/> (\d+) [+-]\d{4}\t.*\n$/.exec((log && readText(log)) ?? "")?.[1] ?? 0) * 1000;
}

/** The command whose changes are still in the stash. The user may have taken them out. */
export function openStash({ stashedBy, stashTried }: Progress, worktree: string): string | undefined {
  if (stashTried?.startedMs && newestStashMs(worktree) > stashTried.startedMs - 1000) return stashTried.command;
  return stashedBy && stashChangedMs(worktree) !== 0 ? stashedBy : undefined;
}
