// Decides, for each path that a command changed, whether it is put back.

import { unlessUnreadable } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { databaseOf, withSideFiles } from "../file-kinds.ts";
import { TICK_MS } from "../file-times.ts";
import { isFormattedAs } from "../formatting.ts";
import { below, isWithinAny, parentsOf } from "../relative-paths.ts";
import { linkAt, look, unsaved } from "../save/file-saver.ts";
import { ABSENT, contentKey, isSame, type Version } from "../snapshot.ts";
import { describeFile } from "../store/content.ts";
import { type Limits, MB } from "../store/layout.ts";
import { type FinishedCommand, namedBy } from "../store/records.ts";
import type { Change, Comparison } from "./changes.ts";
import { type Restorable, versionsOf } from "./checkout.ts";

export interface FileStep {
  path: string;
  now: Version;
  /** As the command left it. */
  left: Restorable;
  wanted: Restorable;
}

export interface LeftAlone {
  path: string;
  why: string;
  /** Whether it would be undone if it were asked for by its path. */
  canBeForced?: boolean;
}

export interface Selection {
  /** Empty for everything. A folder narrows the choice, and a file's own path also overrides every doubt. */
  asked: string[];
  /** Whether a repository's HEAD is, or will be, where it was before the command. */
  isHeadAsBefore(repository: string): boolean;
}

export const CHANGED_SINCE = "has changed again since";

/** What is at a path, without going through a link on the way to it. */
export async function versionNow(root: string, path: string, { maxFileMb }: Limits): Promise<Version> {
  const isBehindLink = parentsOf(path)
    .reverse()
    .some((parent) => parent && runtime.lstat(below(root, parent))?.isSymlink);
  const info = isBehindLink ? undefined : look(below(root, path));
  if (!info || "kind" in info) return info ?? ABSENT;
  if (info.isDirectory) return { kind: "folder", mode: info.mode };
  if (info.isSymlink) return linkAt(below(root, path), info);
  if (!info.isFile || info.size > maxFileMb * MB) return unsaved("is too large or not a plain file", info);
  return describeFile(below(root, path)).catch(() => unsaved("cannot be read", info));
}

/** Changes that git made and can take back: a switch, a pull, a commit, a clone. */
function isGitsOwn({ before, after }: Comparison, { path }: Change, selection: Selection): boolean {
  const [was, is] = [before.repositoryOf(path)?.saved, after.repositoryOf(path)?.saved];
  if (!is?.isListed || !before.isClean(path) || !after.isClean(path)) return false;
  return was?.path === is.path ? !selection.isHeadAsBefore(is.path) : before.versionOf(path).kind === "absent";
}

function chosenPaths(comparison: Comparison, selection: Selection): { paths: string[]; gitsOwn: number } {
  const { before, after, command } = comparison;
  const asked = new Set(selection.asked);
  const inScope = comparison.changes.filter(({ path }) => asked.size === 0 || isWithinAny(asked, path));
  const gitsOwn = new Set(
    inScope.filter((change) => !asked.has(change.path) && isGitsOwn(comparison, change, selection)),
  );
  const isThere = (path: string) => look(below(command.root, path)) !== undefined;
  // The command's snapshot is also the last sight of a file that vanished after it.
  const missing = selection.asked.filter((path) => !isThere(path));
  const chosen = [...inScope.filter((change) => !gitsOwn.has(change)).map(({ path }) => path), ...missing];
  const isKnown = (path: string) => before.entries.has(path) || after.entries.has(path) || isThere(path);
  const families = chosen.flatMap((path) => withSideFiles(databaseOf(path)).filter(isKnown));
  const files = [...gitsOwn].filter((change) => change.before.kind !== "folder" && change.after.kind !== "folder");
  return { paths: [...new Set([...chosen, ...families])].sort(), gitsOwn: files.length };
}

function isAsLeft({ now, left, wanted }: FileStep): boolean {
  if (now.kind === "folder" && (left.kind === "folder" || wanted.kind === "folder")) return true;
  // A file and a folder cannot be swapped in one step, and a kill may have come in between.
  if (now.kind === "absent" && (left.kind === "folder" || wanted.kind === "folder")) return true;
  // Git's word on a mode is good only for whether a file is a program.
  return isSame(now, left.source && left.kind === "file" && now.kind === "file" ? { ...left, mode: now.mode } : left);
}

function doubter(command: FinishedCommand, forced: Set<string>): (step: FileStep) => string | undefined {
  const shared = new Set(command.shared);
  const surelyOwn = new Set([...namedBy(command.intent), ...command.lost.map(({ path }) => path)]);
  return (step) => {
    const { path, now, left, wanted } = step;
    if (wanted.kind === "unsaved") return `${wanted.why}, and has no saved copy`;
    if (now.kind === "unsaved") return `${now.why}, so what is there now cannot be saved first`;
    if (forced.has(databaseOf(path))) return undefined;
    if (!isAsLeft(step) && !isFormattedAs(below(command.root, path), left, now)) return CHANGED_SINCE;
    if (shared.has(path)) return "was also written by something else while the command ran";
    const isOwn =
      !command.isLoose || left.kind === "absent" || now.kind === "folder" || isWithinAny(surelyOwn, databaseOf(path));
    return isOwn ? undefined : "may have been changed by something else while the command ran";
  };
}

/** A new folder goes only with all that it holds. One that stays is named, unless something in it is. */
function withoutFullFolders(root: string, steps: FileStep[], leftAlone: LeftAlone[]) {
  const removed = new Set(steps.filter(({ wanted }) => wanted.kind === "absent").map(({ path }) => path));
  const explained = new Set([...steps, ...leftAlone].flatMap(({ path }) => parentsOf(path)));
  const staying: LeftAlone[] = [];
  for (const { path, now } of steps.toReversed()) {
    if (now.kind !== "folder" || !removed.has(path)) continue;
    if (
      (unlessUnreadable(() => runtime.listExactly(below(root, path))) ?? []).every((name) =>
        removed.has(below(path, name)),
      )
    )
      continue;
    removed.delete(path);
    if (!explained.has(path))
      staying.push({ path, why: "is new, and stays because it holds files with no saved copy" });
  }
  return { steps: steps.filter(({ path, wanted }) => wanted.kind !== "absent" || removed.has(path)), staying };
}

export async function planFiles(comparison: Comparison, selection: Selection, limits: Limits) {
  const { command } = comparison;
  const { paths, gitsOwn } = chosenPaths(comparison, selection);
  const [before, after] = [await versionsOf(comparison.before, paths), await versionsOf(comparison.after, paths)];
  const forced = new Set(selection.asked.map(databaseOf));
  const doubtAbout = doubter(command, forced);

  const all: FileStep[] = [];
  for (const path of paths) {
    const now = await versionNow(command.root, path, limits);
    all.push({ path, now, left: after.get(path) ?? ABSENT, wanted: before.get(path) ?? ABSENT });
  }
  const needed = all.filter(({ now, wanted }) => wanted.kind !== "generated" && !isSame(now, wanted));
  // A doubt about a database or one of its side files holds for them all.
  const doubts = new Map<string, string>();
  for (const step of needed) {
    const doubt = doubtAbout(step);
    if (doubt) doubts.set(databaseOf(step.path), doubt);
  }
  const isSure = ({ path }: FileStep) => !doubts.has(databaseOf(path));

  // A new file that is older than the command was moved here. It may go only if there is another copy.
  const returned = new Set(
    all.filter(isSure).flatMap(({ wanted }) => (wanted.kind === "file" ? contentKey(wanted) : [])),
  );
  for (const { path, now, wanted } of needed.filter(isSure)) {
    const wasMovedHere =
      wanted.kind === "absent" && now.kind === "file" && now.modifiedMs < command.startedMs - 2 * TICK_MS;
    if (!wasMovedHere || returned.has(contentKey(now)) || forced.has(path)) continue;
    if (!(await comparison.before.repositoryOf(path)?.holds(comparison.after.entries.get(path))))
      doubts.set(path, "was moved here, and may be the only copy");
  }

  const leftAlone = needed.flatMap(({ path, now, wanted }): LeftAlone | [] => {
    const why = doubts.get(databaseOf(path));
    return why ? { path, why, canBeForced: now.kind !== "unsaved" && wanted.kind !== "unsaved" } : [];
  });
  const { steps, staying } = withoutFullFolders(command.root, needed.filter(isSure), leftAlone);
  return { steps, leftAlone: [...leftAlone, ...staying], gitsOwn };
}
