import { realPath } from "../../commands/disk.ts";
import type { Pathspec } from "../../commands/effects.ts";
import { matcher } from "../../commands/marks.ts";

function within(patterns: string[]): (path: string) => boolean {
  const matchers = patterns.map((pattern) => matcher(realPath(pattern), true));
  return (path) => matchers.some((matches) => matches(path) !== undefined);
}

/** Tells whether a git command's pathspecs take in a path. */
export function covers({ paths, except = [] }: Pathspec): (path: string) => boolean {
  const [isNamed, isSpared] = [within(paths), within(except)];
  return (path) => isNamed(path) && !isSpared(path);
}
