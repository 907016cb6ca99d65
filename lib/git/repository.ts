// What can be read from git's own files, since starting git costs as much as a whole event.
// The layout is that of gitrepository-layout(5).

import { basename, dirname, join, resolve } from "../deps/path.ts";
import { readText, realFolder } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";

export interface Repository {
  worktree: string;
  /** The main checkout, which all of a repository's worktrees share. */
  project: string;
  gitDir: string;
  commonDir: string;
}

export interface Head {
  /** Undefined when HEAD is detached. */
  branch?: string;
  /** Undefined before the first commit. */
  commit?: string;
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

function packedRef(commonDir: string, ref: string): string | undefined {
  const packed = readText(join(commonDir, "packed-refs")) ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

export async function readHead(repository: Repository): Promise<Head> {
  const head = readText(join(repository.gitDir, "HEAD"))?.trim() ?? "";
  if (!head.startsWith("ref: ")) return { commit: head || undefined };
  const ref = head.slice("ref: ".length);
  const commit = readText(join(repository.commonDir, ref))?.trim() ?? packedRef(repository.commonDir, ref);
  // A repository that keeps its refs in a reftable has this placeholder for HEAD. And a branch can point to another.
  if (ref === "refs/heads/.invalid" || commit?.startsWith("ref: ")) {
    return (await import("./run.ts")).askForHead(repository.worktree);
  }
  return { branch: ref.replace(/^refs\/heads\//, ""), commit };
}

/** Empty outside a repository. */
export async function headOf(folder: string): Promise<Head> {
  const repository = findRepository(folder);
  return repository ? readHead(repository) : {};
}
