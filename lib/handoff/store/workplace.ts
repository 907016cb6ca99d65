import { findRepository } from "../../git/repository.ts";
import { realFolder } from "../../system/read-files.ts";
import { projectDir } from "../../system/standard-folders.ts";

export interface Place {
  /** The main checkout, or the client's folder where there is no git. */
  project: string;
  worktree: string;
}

/** Where a conversation works. Entering a worktree moves it; a `cd` to a subfolder or another repository does not. */
export function placeOf(cwd: string, startedIn = projectDir(cwd)): Place {
  const home = findRepository(startedIn);
  if (!home) return { project: realFolder(startedIn), worktree: realFolder(startedIn) };
  const current = cwd === startedIn ? home : findRepository(cwd);
  const { project, worktree } = current?.project === home.project ? current : home;
  return { project, worktree };
}
