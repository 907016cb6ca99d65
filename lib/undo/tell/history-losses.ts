// What a command took from git itself: a whole repository, or a stash or commits whose changes are nowhere else.
import { basename } from "../../deps/path.ts";
import { git, gitPaths } from "../../git/run.ts";
import { exists } from "../../system/read-files.ts";
import { below } from "../relative-paths.ts";
import { byPath, type SavedRepository } from "../snapshot.ts";
import { historyEntries } from "../store/content.ts";
import type { FinishedCommand, Lost } from "../store/records.ts";
import { gitText, hasHistory, wasAddedSince } from "./in-git.ts";
import { textOf } from "./likeness.ts";

function wasMoved({ before, after, intent, root }: FinishedCommand, was: SavedRepository): boolean {
  const earlier = byPath(before.repositories);
  if (after.repositories.some(({ path, commit }) => !earlier.has(path) && commit === was.commit)) return true;
  const folder = below(root, was.path);
  const places = intent.movesTo.flatMap((target) => [target, `${target}/${basename(folder)}`, `${target}/${was.path}`]);
  return !exists(folder) && places.some((place) => place !== root && exists(`${place}/.git`));
}

/** Each line of a reflog starts with the old commit and the new. */
function stashesOf({ history }: SavedRepository): string[] {
  const log = historyEntries(history.files).find(({ path }) => path === "logs/refs/stash");
  const lines = log?.kind === "file" ? (textOf(log) ?? "").split("\n") : [];
  return lines.flatMap((line) => line.split(" ")[1] ?? []);
}

/** A stash that was applied has left each of its files different from the commit that it was made on. */
async function wasApplied(workTree: string, stash: string): Promise<boolean> {
  const names = (command: string, ...args: string[]) => gitPaths(workTree, [command, "--name-only", ...args]);
  const edited = await names("diff-tree", "-r", `${stash}^`, stash);
  const differing = new Set(await names("diff-index", `${stash}^`));
  const untracked = (await names("ls-tree", "-r", `${stash}^3`)) ?? [];
  return Boolean(
    edited?.every((name) => differing.has(name)) && untracked.every((name) => exists(`${workTree}/${name}`)),
  );
}

async function lostStash(root: string, was: SavedRepository, is: SavedRepository): Promise<boolean> {
  if (was.history.refsHash === is.history.refsHash) return false;
  const left = stashesOf(is);
  for (const stash of stashesOf(was).filter((each) => !left.includes(each))) {
    if (!(await wasApplied(below(root, was.path), stash))) return true;
  }
  return false;
}

/** Whether a rebase is under way in which someone has resolved or edited a step. Git cannot make those commits again. */
function hasStepsByHand(repository: SavedRepository): boolean {
  if (gitText(repository, "rebase-merge/onto") === undefined) return false;
  const log = gitText(repository, "logs/HEAD") ?? "";
  return /\(continue\): |\tcommit\b/.test(log.slice(log.lastIndexOf("(start): ")));
}

/** An amend or a rebase puts new commits in the place of the old. */
async function isNewCommit(workTree: string, is: SavedRepository, sinceMs: number): Promise<boolean> {
  if (!is.commit || !wasAddedSince(is, is.commit, sinceMs)) return false;
  const seconds = await git(workTree, ["log", "-1", "--no-show-signature", "--format=%ct", is.commit, "--"]);
  return Number(seconds) >= Math.floor(sinceMs / 1000);
}

/** How many commits the branch was moved off, where no ref leads to them and the work tree lacks their changes. */
async function droppedCommits(command: FinishedCommand, was: SavedRepository, is: SavedRepository): Promise<number> {
  if (!was.commit || !is.commit || was.commit === is.commit || command.isLoose) return 0;
  const hasBranchMoved = was.history.refsHash !== is.history.refsHash && gitText(was, "HEAD") === gitText(is, "HEAD");
  if (!hasBranchMoved && !hasStepsByHand(was)) return 0;
  const workTree = below(command.root, was.path);
  const range = [was.commit, "--not", "--all", "--"];
  const count = Number((await git(workTree, ["rev-list", "--count", ...range])) ?? 0);
  if (count === 0 || (await isNewCommit(workTree, is, command.startedMs))) return 0;

  const names = ["--name-only", "--no-renames"];
  const theirs = new Set(await gitPaths(workTree, ["log", ...names, "--no-show-signature", "--format=", ...range]));
  const differing = (await gitPaths(workTree, ["diff-tree", "-r", ...names, was.commit, is.commit])) ?? [];
  const uncommitted = new Set(
    command.after.entries.flatMap(({ path, standing }) => (standing === "unlisted" ? [] : path)),
  );
  return differing.some((name) => theirs.has(name) && !uncommitted.has(below(was.path, name))) ? count : 0;
}

export async function historyLosses(command: FinishedCommand): Promise<Lost[]> {
  const { before, after, root } = command;
  const lost: Lost[] = [];
  for (const was of before.repositories) {
    const is = after.repositories.find(({ path }) => path === was.path);
    const size = is ? await droppedCommits(command, was, is) : 0;
    if (size > 0) lost.push({ path: below(was.path, ".git/refs/heads"), how: "commits", size });
    // A linked worktree shares the history of the main one.
    if (was.gitDir !== was.commonDir && before.repositories.some(({ gitDir }) => gitDir === was.commonDir)) continue;
    const isIntact = (is && is.commit === was.commit && is.isListed === was.isListed) || (await hasHistory(was));
    if (!isIntact && !wasMoved(command, was)) lost.push({ path: below(was.path, ".git"), how: "history" });
    // Another worktree may have taken the stash, out of this snapshot's sight.
    const isAlone = !exists(`${was.commonDir}/worktrees`);
    if (isIntact && is && isAlone && (await lostStash(root, was, is)))
      lost.push({ path: below(was.path, ".git/refs/stash"), how: "stash" });
  }
  return lost;
}
