// A config file that git ignores is kept out of the repository for what it holds, so it is a secret file too.
import { basename, dirname, join, relative } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { git } from "../git/run.ts";
import { realFolder } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";
import { CONFIG_PATH } from "./config-paths.ts";
import { findSecretFiles } from "./project-secret-files.ts";
import { EXAMPLES } from "./searched-folders.ts";
import { isSecretFileName, isTemplate } from "./secret-file-names.ts";

const TIMEOUT_MS = 8000;
/** A command line has a limit, and git tries each path against each file. */
const PATHS_AT_ONCE = 500;
const LIST_UNTRACKED = "--literal-pathspecs ls-files -z --others".split(" ");
const LIST_IGNORED = [...LIST_UNTRACKED, "--ignored", "--exclude-standard"];

const isConfigFileName = (name: string, folderName: string): boolean =>
  CONFIG_PATH.test(`${folderName}/${name}`) && !isTemplate(name);

export const findSecretAndConfigFiles = (project: string, cwd: string, mostFolders: number): string[] =>
  findSecretFiles(
    project,
    cwd,
    mostFolders,
    (name, folder) => isSecretFileName(name, folder) || isConfigFileName(name, folder),
  );

/** Undefined when git cannot say. */
async function listedAmong(worktree: string, names: string[], list: string[]): Promise<Set<string> | undefined> {
  let listed = "";
  for (let from = 0; from < names.length; from += PATHS_AT_ONCE) {
    const part = await git(worktree, [...list, "--", ...names.slice(from, from + PATHS_AT_ONCE)], TIMEOUT_MS);
    if (part === undefined) return undefined;
    listed += part;
  }
  return new Set(listed.split("\0"));
}

/** Where there is no git to ask, nothing shows that the project's config files are shared, so they all count. */
async function unsharedAmong(paths: string[], project: string, list: string[]): Promise<string[]> {
  const files = paths.map((path) => {
    const folder = realFolder(dirname(path));
    const worktree = findRepository(folder)?.worktree;
    return { path, worktree, name: worktree ? relative(worktree, join(folder, basename(path))) : path };
  });
  const unshared: string[] = [];
  for (const [worktree, inTree] of Map.groupBy(files, (file) => file.worktree)) {
    const names = inTree.map(({ name }) => name);
    const listed = worktree ? await listedAmong(worktree, names, list) : undefined;
    for (const { path, name } of inTree) if (listed?.has(name) ?? isInside(project, path)) unshared.push(path);
  }
  return unshared;
}

/** A secret file in `examples` counts unless git tracks it, because the keys in a tracked one are made up. */
export async function secretFilesAmong(paths: string[], project: string): Promise<string[]> {
  const isNamed = (path: string, test: typeof isSecretFileName) => test(basename(path), basename(dirname(path)));
  const isExample = (path: string) => relative(project, path).split("/").includes(EXAMPLES);
  const secret = paths.filter((path) => isNamed(path, isSecretFileName));
  const config = paths.filter((path) => !isNamed(path, isSecretFileName) && isNamed(path, isConfigFileName));
  return [
    ...secret.filter((path) => !isExample(path)),
    ...(await unsharedAmong(secret.filter(isExample), project, LIST_UNTRACKED)),
    ...(await unsharedAmong(config, project, LIST_IGNORED)),
  ];
}
