import { realPath } from "./disk.ts";
import type { Pathspec } from "./effects.ts";
import { matcher } from "./marks.ts";

function within(patterns: string[]): (path: string) => boolean {
  const matchers = patterns.map((pattern) => matcher(realPath(pattern), true));
  return (path) => matchers.some((matches) => matches(path) !== undefined);
}

/** Tells whether a git command's pathspecs take in a path. */
export function inPathspec({ paths, except = [] }: Pathspec): (path: string) => boolean {
  const [isNamed, isSpared] = [within(paths), within(except)];
  return (path) => isNamed(path) && !isSpared(path);
}
