// What would be gone for good, if some files and folders were.

import type { Finding, Work } from "../../commands/effects.ts";
import { basename, dirname, join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { CONFIG_PATH } from "../../secrets/config-paths.ts";
import { isCodeOrProse } from "../../secrets/secret-file-names.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { DATABASE_FILES, SCRATCH_FOLDERS, VENDOR_FOLDERS } from "../../text/file-kinds.ts";
import { nameIsOneOf, passesThroughOneOf } from "../../text/path-lists.ts";
import { someOf } from "../../text/wording.ts";
import { isSecretFile, mayBeSecret, showsSecret, textOf } from "../secrets/content.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { type Contents, contentsOf, isGenerated } from "./folder-contents.ts";
import { lostCommits } from "./lost-commits.ts";
import type { Loss, Reach } from "./reach.ts";
import type { Surroundings } from "./surroundings.ts";
import { uncommittedLosses } from "./uncommitted.ts";
import type { Unsaved } from "./unsaved-work.ts";

/** More repositories than this in one folder are not asked one by one. */
const MOST_CHECKOUTS = 100;
/** How many ignored files under ordinary names are read for secrets, and up to which size. */
const MOST_READ = 200;
const LARGEST_READ = 65_536;

const isDatabase = nameIsOneOf(DATABASE_FILES);
const isCacheOfSystem = nameIsOneOf("Thumbs.db *cache*");
const isInScratchFolder = passesThroughOneOf(SCRATCH_FOLDERS);
const isOthersCode = passesThroughOneOf(`${VENDOR_FOLDERS} third_party`);

/** A build or a worktree often gets a copy of the project's own secret. */
function hasTwin(path: string, { takes }: Reach, top: string, around: Surroundings): boolean {
  if (top === around.root() && !isGenerated(relative(top, path))) return false;
  const twins = [join(around.project(), basename(path)), join(around.root(), relative(top, path))];
  const text = textOf(path);
  return text !== undefined && twins.some((twin) => twin !== path && !takes(twin) && textOf(twin) === text);
}

/** An old file below a folder of this conversation was moved there, so the folder's name says nothing about it. */
function wasMovedIn(path: string, top: string, around: Surroundings): boolean {
  if (around.isNew(path) || (fileInfo(path)?.links ?? 0) > 1) return false;
  for (let folder = dirname(path); folder !== top && isInside(top, folder); folder = dirname(folder)) {
    if (around.isNew(folder)) return !isGenerated(relative(folder, path));
  }
  return false;
}

/** Tells which ignored files cannot be made again, as most can: secrets and databases. */
function preciousness(reach: Reach, top: string, around: Surroundings): (path: string) => Promise<boolean> {
  let read = 0;
  const mayHoldSettings = (path: string) => !isCodeOrProse(basename(path)) || CONFIG_PATH.test(path);
  const isHandMade = (path: string) => mayHoldSettings(path) && (fileInfo(path)?.size ?? 0) < LARGEST_READ;
  return async (path) => {
    const name = relative(top, path);
    const isOutput = isGenerated(name);
    if (wasMovedIn(path, top, around)) return true;
    if (!isOutput && reach.isUnasked?.(path) && !isInScratchFolder(name)) return true;
    if (!isOutput && isDatabase(basename(path)) && !isCacheOfSystem(basename(path))) return true;
    if (isOthersCode(name)) return false;
    const isSecret = mayBeSecret(path, around)
      ? await isSecretFile(path, around)
      : !isOutput && read++ < MOST_READ && isHandMade(path) && (await showsSecret(textOf(path) ?? "", path));
    return isSecret && !hasTwin(path, reach, top, around);
  };
}

async function lossesInRepository(
  repository: Repository,
  { files, checkouts }: Contents,
  reach: Reach,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Loss[] | undefined> {
  const { worktree } = repository;
  const unsaved = (await earlier.unsavedIn(repository, reach.route))?.near(reach.scope ?? ["/"]);
  if (!unsaved) return undefined;
  const isWhole = checkouts.includes(worktree);
  const takes = (path: string, work: Work) => reach.takes(path, isWhole ? undefined : work);
  const isWork = (path: string) =>
    (!isGenerated(relative(worktree, path)) || wasMovedIn(path, worktree, around)) && !reach.isScratch?.(path);
  const lost: Unsaved[] = [];
  const folders = new Map<string, Work>();
  for (const entry of unsaved.filter(({ isVague, isOwn }) => !isVague && !isOwn)) {
    const { path, work } = entry;
    if (entry.isFolder || entry.wasIgnored) folders.set(path, work);
    else if (takes(path, work) && (work === "staged" || work === "unstaged" || isWork(path))) lost.push(entry);
  }
  const losses = await uncommittedLosses(lost, repository, reach.named ?? [], around, earlier);

  // What git does not list: the files in ignored folders, and those that the line has stopped it from ignoring.
  const isPrecious = preciousness(reach, worktree, around);
  const others = new Set(checkouts);
  const workOf = (path: string): Work | undefined => {
    if (path === worktree || path === dirname(path) || others.has(path)) return undefined;
    return folders.get(path) ?? workOf(dirname(path));
  };
  for (const path of folders.size > 0 ? files : []) {
    const work = isInside(worktree, path) ? workOf(path) : undefined;
    if (!work || !takes(path, work) || reach.isScratch?.(path)) continue;
    if ((work !== "ignored" && isWork(path)) || (await isPrecious(path)))
      losses.push({ name: around.name(path), isStashable: false });
  }
  return losses;
}

/** Undefined when git could not say. `outer` is the repository to ask even if no root lies in it. */
export async function lossesOf(
  reach: Reach,
  around: Surroundings,
  earlier: EarlierSteps,
  outer?: Repository,
): Promise<Loss[] | undefined> {
  const contents = contentsOf(reach.roots);
  around.spend(contents.files.length);
  const checkouts = contents.checkouts.filter((folder) => folder !== outer?.worktree && folder !== around.root());
  if (checkouts.length > MOST_CHECKOUTS)
    return [{ name: `what ${checkouts.length} repositories hold`, isStashable: false }];
  const holders = [...new Set(reach.roots.map((root) => (fileInfo(root)?.isDirectory ? root : dirname(root))))];
  const isSpared = (folder: string) =>
    reach.sparesCheckouts && checkouts.some((checkout) => isInside(checkout, folder));
  const found = [outer, ...[...holders, ...checkouts].filter((folder) => !isSpared(folder)).map(around.repositoryOf)];
  const repositories = new Map(found.flatMap((repository) => (repository ? [[repository.worktree, repository]] : [])));

  const losses: Loss[] = [];
  for (const repository of repositories.values()) {
    const lost = await lossesInRepository(repository, { ...contents, checkouts }, reach, around, earlier);
    if (!lost) return undefined;
    losses.push(...lost);
  }
  const roots = new Set(reach.roots);
  const isLoose = (path: string) => ![...repositories.keys()].some((worktree) => isInside(worktree, path));
  for (const path of contents.files.filter(isLoose)) {
    let root = path;
    while (!roots.has(root) && root !== dirname(root)) root = dirname(root);
    const name = relative(isInside(around.root(), path) ? around.root() : dirname(root), path);
    if (!reach.takes(path) || reach.isScratch?.(path)) continue;
    if (!isGenerated(name) || (await preciousness(reach, dirname(root), around)(path)))
      losses.push({ name: around.name(path), isStashable: false });
  }
  return reach.sparesCheckouts
    ? losses
    : [...losses, ...(await lostCommits({ ...contents, checkouts }, reach, around, earlier))];
}

const NO_STASH = "No stash would save this. Leave it out, put it somewhere safe first, or let the user decide.";
const IN_MERGE = "No stash can be made during a merge. Keep a copy with `cp FILE /tmp/`, and let the user decide.";

export function findingOf(rule: Finding["rule"], losses: Loss[], advice?: string): Finding | undefined {
  if (losses.length === 0) return undefined;
  const instead = losses.some(({ isInMerge }) => isInMerge) ? IN_MERGE : advice;
  const names = someOf([...new Set(losses.map(({ name }) => name))], 8);
  return losses.every(({ isStashable }) => isStashable)
    ? { rule, what: `uncommitted work would be lost: ${names}`, instead }
    : { rule, what: `what exists nowhere else would be lost: ${names}`, instead: NO_STASH };
}
