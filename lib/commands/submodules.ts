import { join } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { readText } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";

/** The folders of the checked-out submodules in `folder`'s repository. */
export function submodulesOf(folder: string, recursive: boolean): string[] {
  const top = unlessUnreadable(() => findRepository(folder))?.worktree ?? folder;
  const paths = unlessUnreadable(() => readText(join(top, ".gitmodules")))?.match(/(?<=^\s*path\s*=\s*)\S.*/gm) ?? [];
  const own = paths
    .map((path) => join(top, path.trim()))
    .filter((path) => path !== top && isInside(top, path) && findRepository(path)?.worktree === path);
  return recursive ? own.flatMap((path) => [path, ...submodulesOf(path, true)]) : own;
}
