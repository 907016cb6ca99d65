import { findRepository } from "../../git/repository.ts";
import { modifiedAt } from "../../system/read-files.ts";

/** Git rewrites one of these at a switch, a pull, a merge, a reset or a stash, and neither at a commit. */
const CHECKOUT_MARKS = ["HEAD", "ORIG_HEAD"];

/** When one of these files was last written, or git last replaced files. Documents do not count. */
export function lastChangeMs(worktree: string, paths: string[]): number {
  const gitDir = findRepository(worktree)?.gitDir;
  const marks = gitDir ? CHECKOUT_MARKS.map((name) => `${gitDir}/${name}`) : [];
  const code = paths
    .filter((path) => !path.endsWith(".md"))
    .map((path) => (path.startsWith("/") ? path : `${worktree}/${path}`));
  return Math.max(0, ...[...marks, ...code].map((path) => Math.floor(modifiedAt(path) ?? 0)));
}
