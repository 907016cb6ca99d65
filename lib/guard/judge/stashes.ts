// Which stashes a `git stash drop` or `clear` would lose.
import { join } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { clip } from "../../text/shorten.ts";
import { textOf } from "../secrets/content.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import type { Surroundings } from "./surroundings.ts";

/** A larger stash, or a longer list of them, is not compared with the work tree. */
const MOST_FILES = 50;
const MOST_STASHES = 3;

function lineCounts(text = ""): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split(/\r?\n/)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/** Whether `now` has the change from `base` to `changed`, perhaps among others. Undefined is a missing file. */
function hasChange(base: string | undefined, changed: string | undefined, now: string | undefined): boolean {
  if (changed === now) return true;
  if (changed === undefined || now === undefined || changed.includes("\0")) return false;
  const [before, after, present] = [lineCounts(base), lineCounts(changed), lineCounts(now)];
  const touched = [...before.keys(), ...after.keys()].filter((line) => before.get(line) !== after.get(line));
  const isDone = (line: string) => {
    const [was = 0, wanted = 0, is = 0] = [before.get(line), after.get(line), present.get(line)];
    return wanted > was ? is >= wanted : is <= wanted;
  };
  // Other changes add and remove blank lines and closing brackets too.
  const telling = touched.filter((line) => /\w/.test(line));
  return telling.length > 0 && telling.every(isDone);
}

/** As after `git stash apply`, or a `git stash pop` whose conflicts are resolved. */
async function isApplied(stash: string, { worktree }: Repository, around: Surroundings): Promise<boolean> {
  const blob = (commit: string, name: string) => around.git(worktree, "cat-file", "blob", `${commit}:${name}`);
  const list = (...commits: string[]) =>
    around.git(worktree, "diff-tree", "-r", "-z", "--name-only", "--no-commit-id", ...commits);
  // A stash is a commit of the work tree. Its parents are the old HEAD, the index, and perhaps the untracked files.
  const [head, index, untracked] = [`${stash}^1`, `${stash}^2`, `${stash}^3`];
  const lists = await Promise.all([list(head, stash), list(head, index), list("--root", untracked)]);
  const files = [stash, index, untracked].flatMap((commit, at) =>
    (lists[at] ?? "").split("\0").flatMap((name) => (name ? { commit, name } : [])),
  );
  if (lists[0] === undefined || lists[1] === undefined || files.length > MOST_FILES) return false;
  for (const { commit, name } of files) {
    const [base, changed] = await Promise.all([blob(head, name), blob(commit, name)]);
    if (!hasChange(base, changed, textOf(join(worktree, name)))) return false;
  }
  return true;
}

/** `entry` is the number of the one that is dropped. Undefined when git could not say. */
export async function stashesLost(
  entry: string | undefined,
  repository: Repository,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<string[] | undefined> {
  const last = earlier.lastStashing;
  if (last?.kind === "unstash" && last.entry && last.entry === entry) return [];
  const listed = (await around.git(repository.worktree, "stash", "list", "--no-show-signature"))?.split("\n");
  if (!listed) return undefined;
  const all = listed.filter(Boolean).map((line, at) => ({ title: clip(line, 80), stash: `stash@{${at}}` }));
  if (last?.kind === "stash" && (await earlier.hasStashedIn(repository)))
    all.unshift({ title: "the one that this line makes", stash: "" });
  // After an earlier drop or pop, the numbers are no longer those of this list.
  const isNumbered = Number(entry) < all.length && !earlier.hasDroppedStash;
  const dropped = isNumbered ? all.filter((_, at) => at === Number(entry)) : all;
  const lost: string[] = [];
  for (const { title, stash } of dropped) {
    const mayCompare = stash && !earlier.hasChangedFiles && dropped.length <= MOST_STASHES;
    if (!mayCompare || !(await isApplied(stash, repository, around))) lost.push(title);
  }
  return lost;
}
