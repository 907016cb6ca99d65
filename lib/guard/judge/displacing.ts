// Moving something away, and emptying a file of the project.
import { realPath } from "../../commands/disk.ts";
import type { FileEffect, Finding } from "../../commands/effects.ts";
import { fixedPart, isUnknown, matcher } from "../../commands/marks.ts";
import { dirname } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { vitalLoss } from "./deletes.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { findingOf } from "./losses.ts";
import { movesOf } from "./moves.ts";
import type { Surroundings } from "./surroundings.ts";
import { isSystem } from "./system-paths.ts";
import { uncommittedLosses } from "./uncommitted.ts";

/** `path` is the effect's, with its links resolved. */
export type Judge = (
  effect: FileEffect,
  path: string,
  around: Surroundings,
  earlier: EarlierSteps,
) => Promise<Finding | undefined>;

export const judgeMove: Judge = async (effect, path, around, earlier) => {
  const { to, keepsTarget } = effect;
  const vital = !isUnknown(path) && vitalLoss(path, true, around);
  if (vital) return { rule: "move.outside", what: `moving ${around.name(path)} takes ${vital} away` };
  const isOutside = (await around.zoneOf(path)) === "outside";
  const [shared] = keepsTarget ? [] : earlier.moves.collisions(movesOf(effect));
  if (shared && (isOutside || (await around.zoneOf(shared)) === "outside")) {
    const what = `several files would be moved onto ${around.name(shared)}, and only the last would be left`;
    return { rule: "overwrite.outside", what, instead: "Give each a name of its own, and use `mv -n FROM TO`." };
  }
  if (!isOutside) return undefined;
  // Fetching one file into the project, or renaming one in place, is everyday work.
  const isOneFile = !fileInfo(path)?.isDirectory && !isSystem(path, around);
  if (to && isOneFile && (await around.zoneOf(realPath(to))) !== "temp") return undefined;
  return { rule: "move.outside", what: `${around.name(path)} is outside the project, and would be moved away` };
};

export const judgeEmptying: Judge = async ({ kind, route }, path, around, earlier) => {
  if (path.includes("/.git/") && vitalLoss(path, false, around))
    return { rule: "git.erase-history", what: `${around.name(path)} is part of the repository` };
  const repository = kind === "truncate" && around.repositoryOf(fixedPart(dirname(path)));
  if (!repository) return undefined;
  const covers = matcher(path);
  const unsaved = (await earlier.unsavedIn(repository, route))?.near([fixedPart(path)]) ?? [];
  const taken = unsaved.filter(
    (entry) => !entry.wasIgnored && !entry.isOwn && !entry.path.endsWith(".log") && covers(entry.path),
  );
  const losses = await uncommittedLosses(taken, repository, [path], around, earlier);
  return findingOf("git.discard-changes", losses, "Keep a copy first, as with `git stash push -u -- FILE`.");
};
