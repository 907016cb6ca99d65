import { git } from "../../git/run.ts";
import { removeFile, writeAtomically } from "../../system/write-files.ts";
import { below, seenFrom } from "../relative-paths.ts";
import type { SavedFile, SavedRepository } from "../snapshot.ts";
import { historyEntries, joinedChunks } from "./content.ts";
import { randomId, storePath } from "./layout.ts";

/** A file of the worktree's own git folder, as it was saved. */
export function gitFile({ gitDir, commonDir, history }: SavedRepository, name: string): SavedFile | undefined {
  const file = historyEntries(history.files).find(({ path }) => path === below(seenFrom(commonDir, gitDir), name));
  return file?.kind === "file" ? file : undefined;
}

/** Asks git in a work tree as it is now, with the index that a snapshot has. Undefined where that cannot be done. */
export async function gitWithSavedIndex(
  worktree: string,
  repository: SavedRepository,
  args: string[],
): Promise<string | undefined> {
  const index = gitFile(repository, "index");
  if (!index) return undefined;
  const file = storePath("scratch", randomId());
  try {
    writeAtomically(file, joinedChunks(index));
    return await git(worktree, args, undefined, { env: { GIT_INDEX_FILE: file } });
  } finally {
    removeFile(file);
  }
}
