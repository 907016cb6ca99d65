import { localConfigPath } from "../config/local.ts";
import { projectConfigPath } from "../config/paths.ts";
import { join, relative } from "../deps/path.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";

export interface GatePlace {
  /** The folder whose files are watched. */
  root: string;
  /** Where the command runs. */
  folder: string;
  repository?: Repository;
}

/** The project's counterpart in the worktree that holds `cwd`. */
export function gatePlace(cwd: string): GatePlace {
  const project = realFolder(projectDir(cwd));
  const home = findRepository(project);
  if (!home) return { root: project, folder: project };
  const current = cwd === project ? home : findRepository(cwd);
  // The command was allowed for this project. In another repository it would run that repository's code.
  const repository = current?.commonDir === home.commonDir ? current : home;
  const root = repository.worktree;
  // A package of a monorepo that has its own config has its own command.
  const counterpart = join(root, relative(home.worktree, project));
  const hasConfig = () => [projectConfigPath(project), localConfigPath(project)].some((path) => runtime.stat(path));
  const isOwn = counterpart !== root && hasConfig() && runtime.stat(counterpart);
  return { root, folder: isOwn ? counterpart : root, repository };
}
