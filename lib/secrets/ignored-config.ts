// A config file that git ignores is kept out of the repository for what it holds, so it is a secret file too.
import { basename, dirname, join } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { git } from "../git/run.ts";
import { realFolder } from "../system/read-files.ts";
import { isConfigFileName, LIST_IGNORED } from "./config-file-names.ts";
import { findSecretFiles } from "./project-secret-files.ts";
import { isSecretFileName } from "./secret-file-names.ts";

/** Longer than the mod waits, so that it does not take a slow git for one that ignores nothing. */
const TIMEOUT_MS = 8000;

async function ignoredAmong(paths: string[]): Promise<string[]> {
  const byWorktree = new Map<string, string[]>();
  for (const path of paths) {
    const folder = realFolder(dirname(path));
    const worktree = findRepository(folder)?.worktree;
    if (worktree) byWorktree.set(worktree, [...(byWorktree.get(worktree) ?? []), join(folder, basename(path))]);
  }
  const ignored: string[] = [];
  for (const [worktree, files] of byWorktree) {
    const listed = (await git(worktree, [...LIST_IGNORED, ...files], TIMEOUT_MS)) ?? "";
    for (const path of listed.split("\0")) if (path) ignored.push(join(worktree, path));
  }
  return ignored;
}

export async function findSecretAndIgnoredFiles(project: string, cwd: string, mostFolders: number): Promise<string[]> {
  const isEither = (name: string, folder: string) => isSecretFileName(name, folder) || isConfigFileName(name, folder);
  const isSecret = (path: string) => isSecretFileName(basename(path), basename(dirname(path)));
  const found = findSecretFiles(project, cwd, mostFolders, isEither);
  return [...found.filter(isSecret), ...(await ignoredAmong(found.filter((path) => !isSecret(path))))];
}
