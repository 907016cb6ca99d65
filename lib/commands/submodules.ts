import { submoduleFolders } from "../git/config-files.ts";
import { findRepository } from "../git/repository.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { isInside } from "../system/standard-folders.ts";

/** The folders of the checked-out submodules in `folder`'s repository. */
export function submodulesOf(folder: string, recursive: boolean): string[] {
  const top = unlessUnreadable(() => findRepository(folder))?.worktree ?? folder;
  const own = submoduleFolders(top).filter(
    (path) => path !== top && isInside(top, path) && findRepository(path)?.worktree === path,
  );
  return recursive ? own.flatMap((path) => [path, ...submodulesOf(path, true)]) : own;
}
