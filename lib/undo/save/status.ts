// The one `git status` of a snapshot. It takes longer than all the rest, so it is started as early as possible.
import { findRepository, type Repository } from "../../git/repository.ts";
import { type Change, uncommittedChanges } from "../../git/run.ts";
import { modifiedAt } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { writeAtomically } from "../../system/write-files.ts";
import { HOUR } from "../../text/age.ts";
import { holdsHome } from "../roots.ts";
import { projectPath, SAVING_MS } from "../store/layout.ts";
import type { FileSaver } from "./file-saver.ts";

/** Git would run the filters of submodules, so those are asked one by one. */
export const NO_SUBMODULES = "--ignore-submodules=all";

/** A status that was started ahead of the snapshot that needs it. */
export interface EarlyStatus {
  worktree: string;
  startedMs: number;
  changes: Promise<Change[] | undefined>;
}

/** Git took too long here. For an hour no command is made to wait for it again. */
export const markSlow = (root: string): void => writeAtomically(projectPath(root, "slow"), "");
export const isSlow = (root: string): boolean => Date.now() < (modifiedAt(projectPath(root, "slow")) ?? 0) + HOUR;

/** Git would pass over a damaged repository, and answer for the one around it. */
export const isSound = ({ gitDir, commonDir }: Pick<Repository, "gitDir" | "commonDir">): boolean =>
  [`${gitDir}/HEAD`, `${commonDir}/objects`, `${commonDir}/refs`].every((path) => runtime.stat(path));

/** With what git ignores. Undefined when git cannot say. */
async function statusOf(repository: Repository, timeoutMs: number, overlaps = false): Promise<Change[] | undefined> {
  const flags = ["--ignored=matching", NO_SUBMODULES];
  return isSound(repository) ? uncommittedChanges(repository.worktree, flags, timeoutMs, { overlaps }) : undefined;
}

/** What an early status found, or else a new one. */
export async function changesIn(repository: Repository, saver: FileSaver, early: EarlyStatus | undefined) {
  if (early?.worktree === repository.worktree) {
    const changes = await early.changes;
    // With less than this left, a second try would only be cut off too.
    saver.ranOutOfTime ||= !changes && Date.now() - early.startedMs > 0.9 * SAVING_MS;
    if (changes || saver.ranOutOfTime) return changes;
  }
  return statusOf(repository, saver.msLeft());
}

export function startStatus(root: string): EarlyStatus | undefined {
  const repository = findRepository(root);
  if (repository?.worktree !== root || holdsHome(root) || isSlow(root)) return undefined;
  // After a failure the snapshot asks again, and so meets the error itself.
  return {
    worktree: root,
    changes: statusOf(repository, SAVING_MS, true).catch(() => undefined),
    startedMs: Date.now(),
  };
}
