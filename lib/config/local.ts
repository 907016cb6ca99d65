// A person's settings for one project, which git must not carry to anyone else.
import { dirname, join, relative, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { hasCode } from "../system/errors.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { appendText } from "../system/write-files.ts";
import { LOCAL_CONFIG } from "./paths.ts";

const IGNORE_LINE = `**/${LOCAL_CONFIG}`;

/** The same folder in the main checkout, if `folder` is in a worktree that this checkout knows as its own. */
export function inMainCheckout(folder: string): string | undefined {
  const repository = findRepository(folder);
  if (!repository || dirname(realFolder(repository.gitDir)) !== join(repository.commonDir, "worktrees"))
    return undefined;
  // Any folder can claim to be a worktree. Only git writes the link back.
  const link = readText(join(repository.gitDir, "gitdir"))?.trim() ?? "";
  const isKnown = realFolder(dirname(resolve(repository.gitDir, link))) === repository.worktree;
  return isKnown ? join(repository.project, relative(repository.worktree, folder)) : undefined;
}

/** The folder whose local file applies. Git puts none in a worktree, so one without its own uses the main checkout's. */
export function localConfigHome(project: string): string {
  if (runtime.stat(join(project, LOCAL_CONFIG)) || runtime.stat(join(project, ".git"))?.isDirectory) return project;
  const main = inMainCheckout(realFolder(project));
  return main && runtime.stat(main) ? main : project;
}

export const localConfigPath = (project: string): string => join(localConfigHome(project), LOCAL_CONFIG);

/** Lists the file, if there is one, in the clone's own ignore file, so that the team's .gitignore stays as it is. */
export function keepLocalConfigOutOfGit(project: string): void {
  try {
    const repository = runtime.stat(localConfigPath(project)) && findRepository(project);
    if (!repository) return;
    const path = join(repository.commonDir, "info", "exclude");
    const text = readText(path) ?? "";
    if (text.split(/\r?\n/).includes(IGNORE_LINE)) return;
    appendText(path, `${text === "" || text.endsWith("\n") ? "" : "\n"}${IGNORE_LINE}\n`);
  } catch (error) {
    // Whoever cannot write there cannot commit either.
    if (!hasCode(error, "EACCES", "EPERM", "EROFS")) throw error;
  }
}
