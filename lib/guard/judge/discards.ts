// The git commands that throw work away: `reset --hard`, `checkout`, `clean`, `worktree remove` and their kin.

import { realPath } from "../../commands/disk.ts";
import type { Discard, Finding, Work } from "../../commands/effects.ts";
import { fixedPart } from "../../commands/marks.ts";
import { inPathspec } from "../../commands/pathspec.ts";
import { submodulesOf } from "../../commands/submodules.ts";
import { basename, dirname, join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo, readText } from "../../system/read-files.ts";
import { foldersUp, isInside } from "../../system/standard-folders.ts";
import { quotedIfNeeded } from "../../text/shell-word.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { isInPackages } from "./folder-contents.ts";
import { findingOf, lossesOf } from "./losses.ts";
import type { Loss } from "./reach.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Unsaved } from "./unsaved-work.ts";

const RULE = "git.discard-changes";
const isTracked = (work: Work | undefined): boolean => work === "staged" || work === "unstaged";

export const cannotAsk = (rule: Finding["rule"], where: string): Finding => ({
  rule,
  what: `git cannot be asked what would be lost ${where}`,
  instead: "Look there first, or name the folder by its literal path.",
});

async function lossesInSubmodules(
  effect: Discard,
  { worktree }: Repository,
  route: string,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<(Loss[] | undefined)[]> {
  if (effect.reaches !== "submodules" && !effect.work.includes("unstaged")) return [];
  const submodules = submodulesOf(worktree, true).filter(inPathspec(effect));
  if (submodules.length === 0) return [];
  const recurses =
    effect.reaches === "submodules" ||
    (await around.git(worktree, "config", "--bool", "submodule.recurse"))?.trim() === "true";
  if (!recurses) return [];
  if (effect.emptiesSubmodules)
    return [
      await lossesOf(
        { roots: submodules, takes: (path) => submodules.some((folder) => isInside(folder, path)), route },
        around,
        earlier,
      ),
    ];
  const takes = (_: string, work?: Work) => isTracked(work);
  return Promise.all(
    submodules.map((folder) => lossesOf({ roots: [], takes, route }, around, earlier, around.repositoryOf(folder))),
  );
}

/** Without `-d`, `git clean` enters no folder in which nothing is tracked. */
async function sparedFolders(worktree: string, unsaved: Unsaved[], around: Surroundings): Promise<string[]> {
  const listed =
    (await around.git(worktree, "ls-files", "-z", "--others", "--directory", "--exclude-standard"))?.split("\0") ?? [];
  const untracked = listed.filter((name) => name.endsWith("/")).map((name) => join(worktree, name).slice(0, -1));
  return [...untracked, ...unsaved.filter(({ isFolder }) => isFolder).map(({ path }) => path)];
}

/** With `-u`, a stash takes every untracked file, and so also a Baton that is not committed yet. */
function adviceFor({ named, work }: Discard): string {
  const untracked = work.includes("untracked") ? " -u" : "";
  const paths = named && named.length <= 5 && named.map(quotedIfNeeded).join(" ");
  const command = paths ? `git stash push${untracked} -- ${paths}` : `git stash${untracked}`;
  return `Run \`${command}\`, which clears the same and keeps a copy.`;
}

export async function judgeDiscard(
  effect: Discard,
  repository: Repository,
  route: string,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const { worktree } = repository;
  const named = effect.paths.map((path) => fixedPart(around.real(path)));
  // With -X, a path may stand for more than lies below it.
  const scope = effect.work.join() === "ignored" ? ["/"] : [...named, ...earlier.moves.sources()];
  const unsaved = (await earlier.unsavedIn(repository, route))?.near(scope);
  if (!unsaved) return cannotAsk(RULE, `in ${around.name(worktree)}`);
  const cleans = effect.work.includes("untracked") || effect.work.includes("ignored");
  const ignored = new Set(unsaved.filter(({ work }) => work === "ignored").map(({ path }) => path));
  const isAsked = inPathspec(effect);
  // With -X, a path inside an ignored folder stands for all of that folder.
  const holdsNamed = (folder: string) => named.some((path) => isInside(folder, path));
  const parents = effect.work.join() === "ignored" ? [...ignored].filter(holdsNamed) : [];
  const isInParent = inPathspec({ paths: parents, except: effect.except });
  const spared = new Set(effect.sparesFolders ? await sparedFolders(worktree, unsaved, around) : []);
  // Only untracked files keep a folder from being entered for the ignored ones in it.
  const isSpared = (path: string, work: Work) =>
    foldersUp(path).some((folder) => spared.has(folder) && (work === "untracked" || ignored.has(folder)));
  const isTaken = (path: string, work: Work) =>
    effect.work.includes(work) &&
    isInside(worktree, path) &&
    (isAsked(path) || isInParent(path)) &&
    !isSpared(path, work);
  const workAt = (place: string): Work =>
    foldersUp(place).some((folder) => ignored.has(folder)) ? "ignored" : "untracked";
  const takes = (path: string, work?: Work) =>
    (work && isTracked(work) && isTaken(path, work)) ||
    earlier.moves.placesOf(path, route).some((place) => isTaken(place, place === path && work ? work : workAt(place)));

  const isOpaque = ({ isFolder, wasIgnored, work }: Unsaved) => (isFolder || wasIgnored) && effect.work.includes(work);
  const roots = cleans ? [...unsaved.filter(isOpaque).map(({ path }) => path), ...earlier.moves.sources()] : [];
  const isUnasked = (path: string) => parents.length > 0 && !isAsked(path);
  const reach = {
    roots: roots.filter((root) => !isInPackages(relative(worktree, root))),
    scope,
    named: effect.named ? named : [],
    takes,
    isUnasked,
    route,
    sparesCheckouts: effect.reaches !== "repositories",
  };
  const all = [
    await lossesOf(reach, around, earlier, repository),
    ...(await lossesInSubmodules(effect, repository, route, around, earlier)),
  ];
  if (all.includes(undefined)) return cannotAsk(RULE, `in ${around.name(worktree)}`);
  const vague = unsaved.filter(({ isVague, work }) => isVague && effect.work.includes(work));
  const losses = [
    ...all.flatMap((each) => each ?? []),
    ...vague.map(() => ({ name: "what this line has just brought back", isStashable: true })),
  ];
  return findingOf(RULE, losses, adviceFor(effect));
}

/** Git also finds a worktree by the last part of its path. */
function worktreeAt(path: string, repository: Repository | undefined): string {
  if (fileInfo(join(path, ".git")) || !repository) return realPath(path);
  const link = unlessUnreadable(() => readText(join(repository.commonDir, "worktrees", basename(path), "gitdir")));
  return link ? realPath(dirname(link.trim())) : path;
}

export async function judgeWorktreeRemoval(
  path: string,
  isForced: boolean,
  from: Repository | undefined,
  route: string,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Finding | undefined> {
  const worktree = worktreeAt(path, from);
  const repository = fileInfo(worktree) && around.repositoryOf(worktree);
  if (!repository || repository.worktree !== worktree)
    return isForced ? cannotAsk(RULE, `in ${around.name(worktree)}`) : undefined;
  // Unless it is forced, git refuses to remove uncommitted work. It takes ignored files and a detached HEAD in silence.
  const unsaved = await earlier.unsavedIn(repository, route);
  if (!isForced && unsaved?.near([worktree]).some(({ work }) => work !== "ignored")) return undefined;
  const takes = (file: string) => earlier.moves.placesOf(file, route).some((place) => isInside(worktree, place));
  const losses = await lossesOf({ roots: [worktree], takes, route }, around, earlier);
  const advice = "Run `git stash -u` in that worktree first.";
  return losses ? findingOf(RULE, losses, advice) : cannotAsk(RULE, `in ${around.name(worktree)}`);
}
