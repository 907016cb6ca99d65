// Which project a command is about.
import { join, resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { claudeDir, foldersUp, homeDir } from "../system/standard-folders.ts";

export function existingFolder(typed: string): string {
  if (!runtime.stat(typed)?.isDirectory) throw new Error(`${resolve(typed)} is not a folder.`);
  return resolve(typed);
}

export const holdsUsersFolder = (folder: string): boolean =>
  realFolder(folder) === realFolder(homeDir()) || realFolder(join(folder, ".claude")) === realFolder(claudeDir());

/** The folder that was typed, or else the nearest one in this repository that has a `.claude`. */
export function projectOf(typed: string | undefined): string {
  if (typed !== undefined) return existingFolder(typed);
  const top = findRepository(runtime.cwd())?.worktree;
  for (const folder of foldersUp(runtime.cwd())) {
    if (holdsUsersFolder(folder)) break;
    if (folder === top || runtime.stat(join(folder, ".claude"))) return folder;
  }
  return runtime.cwd();
}

/** Lets `--project DIR`, as other commands spell it, stand for a plain DIR. */
export const PROJECT_FLAG = { project: { type: "boolean" } } as const;
