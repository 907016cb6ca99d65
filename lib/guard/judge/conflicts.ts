// While a merge, a rebase or a cherry-pick waits, the changed files hold git's own work, which it can do again.
import { join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { fileInfo, readSmallText, withLf } from "../../system/read-files.ts";
import type { Surroundings } from "./surroundings.ts";

/** Lock files reach several megabytes. */
const LARGEST = 20 << 20;
const MARKER = /^(?:={7,}|(?:<{7,}|\|{7,}|>{7,}) .*)$/;
const WAITING = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG"];

/** `git revert -n` takes staged work into its result. The others start from a clean index. */
export const isMergingFromCleanIndex = (repository: Repository): boolean =>
  isMerging(repository) && !fileInfo(join(repository.gitDir, "REVERT_HEAD"));

export function isMerging({ gitDir }: Repository): boolean {
  const has = (name: string) => Boolean(fileInfo(join(gitDir, name)));
  // A rebase also stops to let the user edit, and then has no message waiting.
  return WAITING.some(has) || (has("rebase-merge") && has("MERGE_MSG"));
}

const lineSet = (text = ""): Set<string> => new Set(text.split(/\r?\n/));

/** Whether a conflict is between the last commit and the latest stash. Otherwise a side may be uncommitted work. */
export async function isFromStash(path: string, { worktree }: Repository, around: Surroundings): Promise<boolean> {
  const name = relative(worktree, path);
  const versions = [":2", "HEAD", ":3", "refs/stash"].map((place) => `${place}:${name}`);
  const [ours, committed, theirs, stashed] = (await around.git(worktree, "rev-parse", ...versions))?.split("\n") ?? [];
  return Boolean(stashed) && ours === committed && theirs === stashed;
}

/** Whether a conflicted file is one whole side, or has the changes of both and nothing else. */
export async function isUnresolved(path: string, { worktree }: Repository, around: Surroundings): Promise<boolean> {
  const text = readSmallText(path, LARGEST);
  if (text === undefined) return !fileInfo(path);
  const ask = (stage: number) => around.git(worktree, "cat-file", "blob", `:${stage}:${relative(worktree, path)}`);
  const stages = await Promise.all([1, 2, 3].map(ask));
  const plain = (each?: string) => each && withLf(each);
  const [base = lineSet(), ...sides] = stages.map((each) => lineSet(plain(each)));
  const lines = lineSet(text);
  if (stages.map(plain).includes(plain(text))) return true;
  const isKnown = (line: string) => MARKER.test(line) || [base, ...sides].some((side) => side.has(line));
  const isKept = (line: string) => base.has(line) || lines.has(line);
  return [...lines].every(isKnown) && sides.every((side) => [...side].every(isKept));
}
