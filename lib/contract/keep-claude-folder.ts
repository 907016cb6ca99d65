// A project's hooks stop for the rest of the session when `.claude` goes (see project-hooks.ts). Git removes that folder on
// a branch from before Baton, unless it holds an ignored file.
import { join } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { unlessUnwritable } from "../system/errors.ts";
import { exists, realFolder } from "../system/read-files.ts";
import { batonDir, COPY_PATH } from "../system/standard-folders.ts";
import { writeAtomically } from "../system/write-files.ts";
import { isUnattended } from "./client.ts";

const TEXT =
  "# Baton keeps this file so that .claude outlasts a checkout, and Claude Code goes on running its hooks.\n*\n";

/** Under `.cache`, which the guard and undo do not take for anyone's work. */
export const keeperIn = (claudeFolder: string): string => join(claudeFolder, ".cache/baton/.gitignore");

export function keepClaudeFolder(project: string): void {
  const folder = join(project, ".claude");
  if (isUnattended() || exists(keeperIn(folder))) return;
  const isProjectsCopy = realFolder(join(folder, COPY_PATH)) === realFolder(batonDir());
  if (isProjectsCopy && findRepository(project)) unlessUnwritable(() => writeAtomically(keeperIn(folder), TEXT));
}
