import { hasCode } from "../system/errors.ts";
import { type RunOptions, runtime } from "../system/runtime.ts";
import { EMPTY_VARIABLE, withoutFilters } from "./filters.ts";

const TIMEOUT_MS = 3000;
// Asking must neither take the index lock from the user's own git nor run the repository's hooks.
// The monitor's value is empty because git before 2.35.2 takes "false" for a program.
export const NO_HOOKS = ["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
const READ_ONLY = ["--no-optional-locks", ...NO_HOOKS];

/** A client that was started from a git hook or alias inherits these, and they would point git somewhere else. */
export const NOT_INHERITED = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined,
  GIT_NAMESPACE: undefined,
};

type GitOptions = Pick<RunOptions, "env" | "overlaps">;

/** Git's output, or undefined when git is missing, fails or hangs. */
export async function git(
  folder: string,
  args: string[],
  timeoutMs = TIMEOUT_MS,
  { env, overlaps }: GitOptions = {},
): Promise<string | undefined> {
  try {
    const options = { env: { ...NOT_INHERITED, [EMPTY_VARIABLE]: "", ...env }, timeoutMs, overlaps, printsNames: true };
    const { code, stdout } = await runtime.run(
      ["git", "-C", folder, ...READ_ONLY, ...withoutFilters(folder), ...args],
      options,
    );
    return code === 0 ? stdout : undefined;
  } catch (error) {
    if (hasCode(error, "ENOENT", "EACCES")) return undefined;
    throw error;
  }
}

/** The paths that git lists with `-z`, which goes right after the name of the command. Undefined as for `git`. */
export async function gitPaths(
  folder: string,
  [command = "", ...args]: string[],
  timeoutMs?: number,
  options?: GitOptions,
): Promise<string[] | undefined> {
  return (await git(folder, [command, "-z", ...args], timeoutMs, options))?.split("\0").slice(0, -1);
}

export interface Change {
  /** The two letters of `git status --short`. */
  status: string;
  /** From the top of the work tree. */
  path: string;
}

/** Undefined when git could not say. `flags` are passed to `git status`. */
export async function uncommittedChanges(
  worktree: string,
  flags: string[] = [],
  timeoutMs?: number,
  options?: GitOptions,
): Promise<Change[] | undefined> {
  const args = ["status", "--porcelain", "--no-renames", "--untracked-files=normal", ...flags];
  const lines = await gitPaths(worktree, args, timeoutMs, options);
  return lines?.map((line) => ({ status: line.slice(0, 2), path: line.slice(3) }));
}
