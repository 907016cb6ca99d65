// Which files are worth watching: in a repository the uncommitted ones, elsewhere all.

import { join, relative } from "../deps/path.ts";
import { findRepository, type Repository, reftableList } from "../git/repository.ts";
import { git, uncommittedChanges } from "../git/run.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { BUILD_FOLDERS, PACKAGE_FOLDERS, VENDOR_FOLDERS } from "../text/file-kinds.ts";
import { wordSet } from "../text/words.ts";
import type { GatePlace } from "./test-folder.ts";

export const GIT_TIMEOUT_MS = 8000;
const MOST_FILES_WITHOUT_GIT = 50_000;
/** These change by themselves, or belong to another session. */
const CLIENTS_OWN = /(?:^|\/)\.claude\/(?:settings\.local\.json$|[^/]*\.lock$|worktrees\/|hooks\/baton\/)/;

/** Git writes to this file whenever HEAD moves. */
export const headLog = (repository: Repository): string =>
  reftableList(repository) ?? join(repository.gitDir, "logs", "HEAD");

async function uncommitted(root: string, worktree: string): Promise<string[] | undefined> {
  const options = ["--untracked-files=all", "--ignore-submodules=none"];
  const changes = await uncommittedChanges(worktree, options, GIT_TIMEOUT_MS);
  if (!changes) return undefined;
  const prefix = worktree === root ? "" : `${relative(root, worktree)}/`;
  const found: string[][] = [];
  for (const { path } of changes.filter(({ path }) => !CLIENTS_OWN.test(path))) {
    // Git gives one line for a whole submodule or nested repository.
    const full = `${worktree}/${path}`;
    const inner = runtime.lstat(full)?.isDirectory && runtime.stat(`${full}/.git`) && findRepository(full);
    if (!inner || inner.worktree === worktree) found.push([prefix + path]);
    else found.push([relative(root, headLog(inner))], (await uncommitted(root, inner.worktree)) ?? []);
  }
  return found.flat();
}

function everyFile(root: string): string[] {
  const files: string[] = [];
  const folders = [""];
  // Without git there is no ignore file to name what is generated.
  const generated = wordSet(`${PACKAGE_FOLDERS} ${VENDOR_FOLDERS} ${BUILD_FOLDERS}`);
  for (const folder of folders) {
    for (const { name, isDirectory } of unlessUnreadable(() => runtime.entries(`${root}/${folder}`)) ?? []) {
      if (!isDirectory) files.push(folder + name);
      else if (!name.startsWith(".") && !generated.has(name)) folders.push(`${folder}${name}/`);
    }
    if (files.length + folders.length > MOST_FILES_WITHOUT_GIT) {
      throw new Error(`${root} has over 50,000 files, too many to watch without git. The tests are not run.`);
    }
  }
  return files;
}

/** Paths from the root. */
export async function watchedFiles({ root, folder, repository }: GatePlace): Promise<string[]> {
  // Such as a folder below a home that is a repository of dotfiles.
  const isIgnored = folder !== root && (await git(root, ["check-ignore", "--", folder])) !== undefined;
  if (isIgnored) return everyFile(folder).map((path) => `${relative(root, folder)}/${path}`);
  return (repository && (await uncommitted(root, root))) ?? everyFile(root);
}

/** Takes a path from the root. */
export type PathFilter = (path: string) => boolean;

/** Lets through what `gate.ignore` does not name. */
export async function notIgnored(patterns: string[]): Promise<PathFilter> {
  if (patterns.length === 0) return () => true;
  const { ignore } = await import("../deps/ignore.ts");
  // People write "./docs", which git's syntax would never match.
  const rules = ignore({ allowRelativePaths: true }).add(patterns.map((it) => it.trim().replace(/^(!?)\.\//, "$1/")));
  return (path) => !rules.ignores(path);
}
