// What the hook needs to know of a file that a call would write.

import { dirname } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { git } from "../git/run.ts";
import { readSmallText } from "../system/read-files.ts";

const LARGEST = 10_000_000;

/** Empty for what is missing, unreadable, huge or no plain file. The tool itself reports those. */
export const fileText = (path: string): string => readSmallText(path, LARGEST) ?? "";

/** Whether the latest commit of the file's repository holds this value, in any file. */
export async function isCommitted(value: string, path: string): Promise<boolean> {
  const worktree = findRepository(dirname(path))?.worktree;
  // Other users can read a program's arguments, so git gets only a few characters.
  const lines = worktree && (await git(worktree, ["grep", "-IhF", "-e", value.slice(-4), "HEAD"]));
  return lines?.includes(value) === true;
}
