// Which of the uncommitted files that a command takes would really be lost.
import type { Repository } from "../../git/repository.ts";
import { isMerging } from "./conflicts.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { OtherCopies } from "./other-copies.ts";
import { isOwnEdit } from "./own-edits.ts";
import type { Loss } from "./reach.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Unsaved } from "./unsaved-work.ts";

/** Each one costs a search of the transcript. */
const MOST_NAMED = 10;
/** With so many, the call is stopped whatever the other files hold. */
const ENOUGH_LOSSES = 20;

/** `named` are the files that the command names one by one. */
export async function uncommittedLosses(
  taken: Unsaved[],
  repository: Repository,
  named: string[],
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Loss[]> {
  if (taken.length === 0) return [];
  const { worktree } = repository;
  const copies = around.remembered(`copies in ${worktree}`, () => new OtherCopies(repository, around));
  const isOwn = async ({ path, work, isConflicted }: Unsaved) =>
    work === "unstaged" &&
    !isConflicted &&
    named.length <= MOST_NAMED &&
    named.includes(path) &&
    isOwnEdit(path, worktree, around);
  const isStashable = worktree === around.repository()?.worktree;
  const isInMerge = isMerging(repository) || taken.some(({ isConflicted }) => isConflicted);
  const losses: Loss[] = [];
  for (const entry of taken) {
    const isKept =
      losses.length < ENOUGH_LOSSES && ((await copies.has(entry, !earlier.hasDroppedStash)) || (await isOwn(entry)));
    if (!isKept) losses.push({ name: around.name(entry.path), isStashable, isInMerge });
  }
  return losses;
}
