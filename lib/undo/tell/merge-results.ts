// What a merge, rebase or cherry-pick put into the work tree before it stopped. Git can make that again, markers and all.
import { git } from "../../git/run.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { below, seenFrom } from "../relative-paths.ts";
import { byPath, type Content, repositoryOf, type SavedRepository, type Snapshot } from "../snapshot.ts";
import { historyEntries } from "../store/content.ts";
import { gitIdOf } from "./in-git.ts";
import { textOf } from "./likeness.ts";

/** Not REVERT_HEAD: `git revert -n` leaves it too, and takes staged work into its result. */
const FROM_CLEAN_INDEX = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"];

/** From 2.34, git records the result as the tree AUTO_MERGE. The ids of its files, by path. */
async function mergedFiles({ gitDir, commonDir, history }: SavedRepository): Promise<Map<string, string>> {
  const files = byPath(historyEntries(history.files));
  const [tree, ...marks] = ["AUTO_MERGE", ...FROM_CLEAN_INDEX].map((name) =>
    files.get(below(seenFrom(commonDir, gitDir), name)),
  );
  if (tree?.kind !== "file") return new Map();
  // Applying a stash leaves such a tree too, but no mark follows it.
  const delays = marks.flatMap((mark) => (mark?.kind === "file" ? mark.modifiedMs - tree.modifiedMs : []));
  if (!delays.some((ms) => ms >= 0 && ms < TIME_STEP_MS)) return new Map();
  const listing = await git(gitDir, ["--git-dir=.", "ls-tree", "-r", "-z", textOf(tree)?.trim() ?? ""]);
  return new Map(Array.from(listing?.matchAll(/ blob (\w+)\t([^\0]+)/g) ?? [], ([, id = "", path = ""]) => [path, id]));
}

/** Whether a file of this snapshot is as the merge left it. */
export function mergeResultTest(snapshot: Snapshot): (file: Content) => Promise<boolean> {
  const merged = new Map<SavedRepository, Map<string, string>>();
  return async (file) => {
    const repository = repositoryOf(snapshot, file.path);
    if (!repository || file.kind !== "file" || file.standing !== "changed") return false;
    const ids = merged.get(repository) ?? (await mergedFiles(repository));
    merged.set(repository, ids);
    const id = ids.get(seenFrom(repository.path, file.path));
    return id !== undefined && id === (await gitIdOf(file, id));
  };
}
