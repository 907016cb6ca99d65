import { relative } from "../../deps/path.ts";
import { isInside } from "../../system/standard-folders.ts";
import { printable } from "../document/item.ts";

/** Cutting is enough for a plain path, and is much quicker. */
function below(worktree: string, path: string): string {
  const rest = path.slice(worktree.length);
  return worktree === "/" || /\/[./]|\/$/.test(rest) ? relative(worktree, path) : rest.slice(1);
}

/** Gives paths from the top of the work tree. Each comes up many times. */
export function shortPathsIn(worktree: string): (path: string) => string {
  const known = new Map<string, string>();
  return (path) => {
    const short = known.get(path) ?? printable(isInside(worktree, path) ? below(worktree, path) : path);
    known.set(path, short);
    return short;
  };
}
