// What can be read from git's own files, since starting git costs as much as a whole event.
// The layout is that of gitrepository-layout(5).

import { basename, dirname, join, resolve } from "../deps/path.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";

export interface Repository {
  worktree: string;
  /** The main checkout, which all of a repository's worktrees share. */
  project: string;
  gitDir: string;
  commonDir: string;
}

function gitDirOf(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  const link = runtime.stat(dotGit)?.isFile ? /^gitdir: (.+)/.exec(readText(dotGit) ?? "")?.[1] : undefined;
  const gitDir = link ? resolve(folder, link) : dotGit;
  return runtime.stat(join(gitDir, "HEAD")) && gitDir;
}

/** The repository whose work tree holds `folder`. */
export function findRepository(folder: string): Repository | undefined {
  for (let worktree = realFolder(folder); ; worktree = dirname(worktree)) {
    const gitDir = gitDirOf(worktree);
    if (gitDir) {
      const common = readText(join(gitDir, "commondir"))?.trim();
      if (!common) return { worktree, project: worktree, gitDir, commonDir: gitDir };
      const commonDir = realFolder(resolve(gitDir, common));
      return { worktree, project: basename(commonDir) === ".git" ? dirname(commonDir) : commonDir, gitDir, commonDir };
    }
    if (worktree === dirname(worktree)) return undefined;
  }
}

/** Git rewrites this file with each update of a ref. Undefined where refs are files of their own. */
export function reftableList({ gitDir }: Repository): string | undefined {
  const list = join(gitDir, "reftable", "tables.list");
  return runtime.stat(list) && list;
}
