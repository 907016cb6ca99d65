// Which of a command's changes took work that exists nowhere else.

import { isInOutputFolder, isInScratchFolder, isPrecious } from "../file-kinds.ts";
import { byPath, type Content, contentKey, type Entry, hasContent, repositoryOf } from "../snapshot.ts";
import type { FinishedCommand, Lost } from "../store/records.ts";
import { byproductTest, isOwnDraft, scratchTest } from "./disposable.ts";
import { historyLosses } from "./history-losses.ts";
import { mergeResultTest } from "./merge-results.ts";
import { Survival } from "./survival.ts";

function isStillThere(was: Content, is: Entry | undefined): boolean {
  if (was.kind === "unsaved" && was.isFolder) return is?.kind !== "absent";
  return is?.kind === "generated" || (hasContent(is) && contentKey(is) === contentKey(was));
}

export async function findLosses(command: FinishedCommand, changed: string[]): Promise<Lost[]> {
  const [earlier, later] = [byPath(command.before.entries), byPath(command.after.entries)];
  const { intent } = command;
  const shared = new Set(command.shared);
  const work = changed
    .map((path) => earlier.get(path))
    .filter(hasContent)
    .filter(
      ({ kind, path, standing, size }) =>
        standing !== "unlisted" && (size > 0 || kind === "unsaved") && !shared.has(path),
    );
  const isScratch = scratchTest(command);
  const isFixture = (path: string) => isInOutputFolder(path) || isInScratchFolder(path);
  const lost = (await historyLosses(command)).filter(({ path }) => !isScratch(path) && !isFixture(path));
  if (work.length === 0) return lost;

  const isByproduct = byproductTest(command);
  const isMergeResult = mergeResultTest(command.before);
  const survival = new Survival(command, changed);
  const [destroyed, edited] = [new Set(intent.destroys), new Set(intent.edits)];
  for (const was of work) {
    const { path } = was;
    const is = later.get(path);
    const hasText = hasContent(is) && is.size > 0;
    const isEdited = hasText && edited.has(path) && !intent.discards;
    // Copying over a file is no way of clearing it away.
    const isClearedAway = isScratch(path) && (is?.kind === "absent" || !intent.copies);
    if (isStillThere(was, is) || (isEdited && !intent.runsUnknown) || isClearedAway || isByproduct(was)) continue;
    const deed = isEdited ? "editing" : destroyed.has(path) ? "overwriting" : "script";
    if ((await survival.hasSurvived(was, deed)) || (await isMergeResult(was))) continue;
    const isRewritten = hasText && destroyed.has(path) && !intent.copies && !intent.discards;
    if (isRewritten && !isPrecious(path) && (await isOwnDraft(command, was))) continue;
    const how = is?.kind === "absent" ? "deleted" : repositoryOf(command.before, path) ? "discarded" : "overwritten";
    lost.push(was.kind === "unsaved" ? { path, how, isUnsaved: true } : { path, how, size: was.size });
  }
  return lost;
}
