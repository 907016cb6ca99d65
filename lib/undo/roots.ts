// Which folders a command's snapshots cover.
import { projectRoot } from "../commands/project-root.ts";
import { dirname } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir, isInside } from "../system/standard-folders.ts";

/** A home folder holds keys, mail and caches without end, and a repository of dotfiles is not a project. */
export const holdsHome = (folder: string): boolean => isInside(folder, realFolder(homeDir()));

function workTreeOf(folder: string): string | undefined {
  const top = runtime.stat(folder)?.isDirectory ? findRepository(folder)?.worktree : undefined;
  return top && !holdsHome(top) ? top : undefined;
}

export const rootOf = (project: string): string =>
  projectRoot(project, runtime.stat(project)?.isDirectory ? findRepository(project) : undefined);

/** The project's root, and any worktree of it that the command runs in or names. In the home folder, any repository. */
export function rootsOf(root: string, visited: string[]): string[] {
  const isHome = holdsHome(root);
  const elsewhere = visited.filter((path) => isHome || !isInside(root, path));
  const folders = new Set(elsewhere.map((path) => (runtime.stat(path)?.isDirectory ? path : dirname(path))));
  const isRelated = (top: string) =>
    isHome ? isInside(root, top) : findRepository(top)?.commonDir === findRepository(root)?.commonDir;
  const others = [...folders].flatMap((folder) => workTreeOf(folder) ?? []).filter(isRelated);
  return [...new Set([root, ...others])].filter((folder) => runtime.stat(folder));
}

/** From `root`, or undefined for a path outside it. */
export function pathFrom(root: string, path: string): string | undefined {
  return isInside(root, path) ? path.slice(root.length).replace(/^\//, "") : undefined;
}
