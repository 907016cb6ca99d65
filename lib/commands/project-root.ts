import type { Repository } from "../git/repository.ts";
import { realFolder } from "../system/read-files.ts";
import { homeDir, isInside } from "../system/standard-folders.ts";
import { realPath } from "./disk.ts";

/**
 * What the guard takes for the project, and undo saves. A project may be one package of the repository around it, but
 * a repository of dotfiles is not the project.
 */
export function projectRoot(project: string, repository: Repository | undefined): string {
  return repository && !isInside(repository.worktree, realFolder(homeDir())) ? repository.worktree : realPath(project);
}
