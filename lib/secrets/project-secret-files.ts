import { findRepository } from "../git/repository.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { foldersUp, isInside } from "../system/standard-folders.ts";
import { holdsSources, isSearchedFolder, isUnlikelyFolder } from "./searched-folders.ts";
import { isSecretFileName } from "./secret-file-names.ts";

/**
 * Searches the project from the top down, until `mostFolders` have been listed. Programs look for .env upwards, so the
 * folders above `cwd` in its repository are listed too, and so is the main checkout of a worktree.
 */
export function findSecretFiles(
  project: string,
  cwd: string,
  mostFolders: number,
  isWanted = isSecretFileName,
): string[] {
  const files: string[] = [];
  const repository = findRepository(cwd);
  const top = repository?.worktree ?? project;
  const above = isInside(top, cwd) ? foldersUp(cwd, top) : [cwd];
  const first = new Set([project, ...above, repository?.project ?? project]);
  const [later, last] = [new Set<string>(), new Set<string>()];
  const home = runtime.env("HOME") ?? "";
  let listed = 0;
  for (const queue of [first, later, last]) {
    for (const folder of queue) {
      if (listed++ >= mostFolders) return files;
      const folderName = folder.slice(folder.lastIndexOf("/") + 1);
      // A home folder is no project, and macOS asks the user before a program lists Documents.
      const goesDeeper = !isInside(folder, home);
      const isOwn = isInside(project, folder) || isInside(cwd, folder);
      const next = queue === first && (!isOwn || holdsSources(folderName)) ? later : queue;
      for (const { name, isDirectory } of unlessUnreadable(() => runtime.entries(folder)) ?? []) {
        const path = `${folder}/${name}`;
        if (!isDirectory && isWanted(name, folderName)) files.push(path);
        if (!isDirectory || !goesDeeper || !isSearchedFolder(name) || first.has(path)) continue;
        (isUnlikelyFolder(name) ? last : next).add(path);
      }
    }
  }
  return [...new Set(files)];
}
