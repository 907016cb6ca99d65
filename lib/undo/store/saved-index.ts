import { git } from "../../git/run.ts";
import { removeFile, writeAtomically } from "../../system/write-files.ts";
import { below, seenFrom } from "../relative-paths.ts";
import type { SavedRepository } from "../snapshot.ts";
import { historyEntries, joinedChunks } from "./content.ts";
import { randomId, storePath } from "./layout.ts";

/** Asks git in a work tree as it is now, with the index that a snapshot has. Undefined where that cannot be done. */
export async function gitWithSavedIndex(
  worktree: string,
  { gitDir, commonDir, history }: SavedRepository,
  args: string[],
): Promise<string | undefined> {
  const name = below(seenFrom(commonDir, gitDir), "index");
  const index = historyEntries(history.files).find(({ path }) => path === name);
  if (index?.kind !== "file") return undefined;
  const file = storePath("scratch", randomId());
  try {
    writeAtomically(file, joinedChunks(index));
    return await git(worktree, args, undefined, { env: { GIT_INDEX_FILE: file } });
  } finally {
    removeFile(file);
  }
}
