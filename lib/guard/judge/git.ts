import type { Finding, GitEffect } from "../../commands/effects.ts";
import { isLiteral } from "../../commands/marks.ts";
import { inPathspec } from "../../commands/pathspec.ts";
import type { Repository } from "../../git/repository.ts";
import { git } from "../../git/run.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { someOf } from "../../text/wording.ts";
import { judgeStaged } from "../secrets/staging.ts";
import { cannotAsk, judgeDiscard, judgeWorktreeRemoval } from "./discards.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { judgeLease } from "./leases.ts";
import { stashesLost } from "./stashes.ts";
import type { Surroundings } from "./surroundings.ts";

const linesOf = async ({ worktree }: Repository, ...args: string[]) =>
  (await git(worktree, args))?.split("\n").filter(Boolean);

/** After a squash merge, a branch's commits are on no other, but all that they changed is. */
async function isSquashed(branch: string, repository: Repository): Promise<boolean> {
  const changed = (range: string) =>
    linesOf(repository, "diff", "--no-renames", "--name-only", `HEAD${range}refs/heads/${branch}`, "--");
  const own = await changed("...");
  const differing = own?.length ? await changed("..") : undefined;
  return differing !== undefined && !differing.some((name) => own?.includes(name));
}

async function onlyOn(given: string[], repository: Repository): Promise<string[] | undefined> {
  if (!given.every(isLiteral)) return undefined;
  const branches: string[] = [];
  for (const branch of given) if (!(await isSquashed(branch, repository))) branches.push(branch);
  const others = ["--not", ...given.map((name) => `--exclude=${name}`), "--branches", "--remotes", "--tags"];
  return linesOf(
    repository,
    "rev-list",
    "--oneline",
    "--ignore-missing",
    ...branches.map((name) => `refs/heads/${name}`),
    ...others,
    "--",
  );
}

/** Undefined on another machine, and where the folder is unknown or no repository. */
function repositoryOf({ folder, remote }: GitEffect, around: Surroundings): Repository | undefined {
  return !remote && folder.startsWith("/") && isLiteral(folder) && fileInfo(folder)
    ? around.repositoryOf(around.real(folder))
    : undefined;
}

async function isScratch({ folder, remote }: GitEffect, around: Surroundings): Promise<boolean> {
  if (remote || !folder.startsWith("/")) return false;
  return (
    !isInside(around.root(), around.real(folder)) && (await around.zoneOf(`${around.real(folder)}/.git`)) === "temp"
  );
}

/** What a commit takes or, for the last `git add` of a line, what the line leaves staged. */
export async function judgeIndex(
  effect: GitEffect,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const repository = repositoryOf(effect, around);
  if (!repository || (await isScratch(effect, around))) return undefined;
  const isCommitted = effect.kind === "commit" && inPathspec(effect);
  const entries = (await earlier.unsavedIn(repository))
    ?.near(["/"], isCommitted ? effect.work : ["staged"])
    .filter(({ path, isStagedByLine }) => (isCommitted ? isCommitted(path) : isStagedByLine));
  return judgeStaged(entries ?? [], repository.worktree, around);
}

export async function judgeGit(
  effect: GitEffect,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const { kind, route = "" } = effect;
  const repository = repositoryOf(effect, around);
  if (kind === "push-with-lease") return judgeLease(effect.branches, effect.command, repository, earlier.branch);
  if (kind === "commit") return judgeIndex(effect, around, earlier);
  if (await isScratch(effect, around)) return undefined;
  const where = effect.remote ? `on ${effect.remote}` : `in ${around.name(effect.folder)}`;
  const listing = (rule: Finding["rule"], lead: string, lost: string[] | undefined) => {
    if (!lost) return cannotAsk(rule, where);
    return lost.length > 0 ? { rule, what: `${lead}: ${someOf(lost, 8)}` } : undefined;
  };
  switch (kind) {
    case "erase-history":
      return { rule: "git.erase-history", what: "commits, or the means to get them back, would be lost" };
    case "discard":
      return repository
        ? judgeDiscard(effect, repository, route, around, earlier)
        : cannotAsk("git.discard-changes", where);
    case "remove-worktree":
      if (effect.remote) return effect.isForced ? cannotAsk("git.discard-changes", where) : undefined;
      // One that the line itself adds in a temp folder.
      if (!fileInfo(effect.worktree) && (await around.isDisposable(effect.worktree))) return undefined;
      return judgeWorktreeRemoval(effect.worktree, effect.isForced, repository, route, around, earlier);
    case "delete-branch":
      // Of several, one may be the branch that took the merge.
      if (effect.branches.length === 1 && earlier.hasMerged(effect.branches[0] ?? "", effect)) return undefined;
      return listing(
        "git.delete-branch",
        "commits on no other branch would be lost",
        repository && (await onlyOn(effect.branches, repository)),
      );
    case "drop-stash":
      return listing(
        "git.drop-stash",
        "a stash would be lost",
        repository && (await stashesLost(effect.entry, repository, around, earlier)),
      );
    default:
      return undefined;
  }
}
