// Which of a command's changes took work that exists nowhere else.
import { isInOutputFolder, isInScratchFolder } from "../file-kinds.ts";
import { below, byPath, type Content, contentKey, type Entry, hasContent } from "../snapshot.ts";
import type { FinishedCommand, Lost } from "../store/records.ts";
import { byproductTest, scratchTest } from "./disposable.ts";
import { hasHistory } from "./in-git.ts";
import { Survival } from "./survival.ts";

async function lostHistories({ before, after }: FinishedCommand): Promise<Lost[]> {
  const lost: Lost[] = [];
  const earlier = byPath(before.repositories);
  for (const was of before.repositories) {
    const is = after.repositories.find(({ path }) => path === was.path);
    const isIntact = is && is.commit === was.commit && is.isListed === was.isListed;
    const isMoved = after.repositories.some(({ path, commit }) => !earlier.has(path) && commit === was.commit);
    // A linked worktree shares the history of the main one.
    const isShared = was.gitDir !== was.commonDir && before.repositories.some(({ gitDir }) => gitDir === was.commonDir);
    if (isIntact || isMoved || isShared || (await hasHistory(was))) continue;
    lost.push({ path: below(was.path, ".git"), how: "history" });
  }
  return lost;
}

function isStillThere(was: Content, is: Entry | undefined): boolean {
  if (was.kind === "unsaved" && was.isFolder) return is?.kind !== "absent";
  return is?.kind === "generated" || (hasContent(is) && contentKey(is) === contentKey(was));
}

export async function findLosses(command: FinishedCommand, changed: string[]): Promise<Lost[]> {
  const [earlier, later] = [byPath(command.before.entries), byPath(command.after.entries)];
  const shared = new Set(command.shared);
  const work = changed
    .map((path) => earlier.get(path))
    .filter(hasContent)
    .filter(({ path, standing, size }) => standing !== "unlisted" && size > 0 && !shared.has(path));
  const isScratch = scratchTest(command);
  const isFixture = (path: string) => isInOutputFolder(path) || isInScratchFolder(path);
  const lost = (await lostHistories(command)).filter(({ path }) => !isScratch(path) && !isFixture(path));
  if (work.length === 0) return lost;

  const isByproduct = byproductTest(command);
  const survival = new Survival(command, changed);
  const [destroyed, edited] = [new Set(command.intent.destroys), new Set(command.intent.edits)];
  for (const was of work) {
    const { path } = was;
    const is = later.get(path);
    const isPlainEdit = edited.has(path) && hasContent(is) && is.size > 0;
    // Copying over a file is no way of clearing it away.
    const isClearedAway = isScratch(path) && (is?.kind === "absent" || !command.intent.copies);
    if (isStillThere(was, is) || isPlainEdit || isClearedAway || isByproduct(was)) continue;
    if (await survival.hasSurvived(was, destroyed.has(path))) continue;
    const how = is?.kind === "absent" ? "deleted" : "overwritten";
    lost.push(was.kind === "unsaved" ? { path, how, isUnsaved: true } : { path, how });
  }
  return lost;
}
