// Which command `baton undo` is about.

import type { Warn } from "../../contract/features.ts";
import { listFolder, modifiedAt } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { isInside } from "../../system/standard-folders.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { finishAbandoned } from "../finish-commands.ts";
import { recordNewFiles } from "../new-files.ts";
import { below, isWithinAny } from "../relative-paths.ts";
import { reviewInTime } from "../review.ts";
import { holdsHome, pathFrom } from "../roots.ts";
import { FileSaver } from "../save/file-saver.ts";
import { type Latest, latestPath, readLatest, saveLatest, takeSnapshot } from "../save/take-snapshot.ts";
import { unblamed } from "../servers.ts";
import { usingStore } from "../store/exclusion.ts";
import { findFinished, lossesIn, newestFirst, saveFinished, saveLoss } from "../store/finished.ts";
import { type Limits, randomId, SAVING_MS, storePath } from "../store/layout.ts";
import { type FinishedCommand, type Lost, NO_INTENT, openCommands, readRecord, recordNames } from "../store/records.ts";
import { commandsSetAside } from "../store/set-aside.ts";
import { countAdded } from "../store/tally.ts";
import { changesOf } from "./changes.ts";

type Known = Pick<Latest, "root" | "project">;

function knownIn(folder: string): Known | undefined {
  const read = (path: string) => readRecord<Known>(`${folder}/${path}`);
  return read("latest.json") ?? read(`commands/${recordNames(`${folder}/commands`)[0]}`);
}

/**
 * `around` are the projects with snapshots that `folder` lies in, innermost first. The home folder counts only by itself.
 * `visited` are the worktrees that a command from one of those was the last to reach.
 */
export function rootsFor(folder: string): { around: string[]; visited: string[] } {
  const known = listFolder(storePath("projects")).flatMap((name) => knownIn(storePath("projects", name)) ?? []);
  const around = known
    .map(({ root }) => root)
    .filter((root) => isInside(root, folder))
    .sort((a, b) => b.length - a.length)
    .filter((root, at) => at === 0 || !holdsHome(root));
  const visited = known.filter(({ root, project = root }) => around.includes(project) && !around.includes(root));
  return { around, visited: visited.map(({ root }) => root) };
}

async function lookForNewFiles(root: string, saver: FileSaver): Promise<void> {
  const earlier = readLatest(root);
  const latest = await takeSnapshot(root, { named: [], paths: [] }, earlier, saver);
  await recordNewFiles(root, latest.snapshot);
  saveLatest(latest, earlier);
  countAdded(saver.content.addedBytes);
}

/** Puts on record what commands have done that no hook has looked at. One that may still be running stays open. */
export async function catchUp(roots: string[], limits: Limits, warn: Warn): Promise<void> {
  await finishAbandoned((root) => roots.includes(root), limits, warn);
  for (const open of openCommands().filter(({ root, undoes }) => roots.includes(root) && !undoes)) {
    await reviewInTime(unblamed(open), { isLoose: true }, limits, Date.now() + SAVING_MS).catch(warn);
  }
  // Of a project that is gone, the newest snapshot must stay as it is.
  for (const root of roots.filter((each) => commandsSetAside(each).length > 0 && listFolder(each).length > 0)) {
    await usingStore(() => lookForNewFiles(root, new FileSaver(limits, Date.now() + SAVING_MS))).catch(warn);
  }
}

/** For a project that was deleted by something other than Claude: its newest snapshot, as a loss. */
export function recordDisappearance(root: string): void {
  const latest = listFolder(root).length === 0 && readLatest(root);
  if (!latest) return;
  const isOnRecord = lossesIn(root).some(({ id, endedMs }) => {
    const isGone = findFinished(id)?.after.entries.every(({ path, kind }) => path === "" || kind === "absent");
    return isGone && endedMs >= (modifiedAt(latestPath(root)) ?? 0) - TIME_STEP_MS;
  });
  if (isOnRecord) return;
  const gone = latest.snapshot.repositories.filter(({ commonDir }) => !runtime.stat(`${commonDir}/HEAD`));
  const command: FinishedCommand = {
    id: randomId(),
    root,
    session: "",
    command: "(the project was deleted)",
    startedMs: Date.now(),
    endedMs: Date.now(),
    intent: NO_INTENT,
    before: latest.snapshot,
    after: { entries: [{ path: "", standing: "unlisted", kind: "absent" }], repositories: [] },
    lost: [
      { path: "", how: "deleted" },
      ...gone.map(({ path }): Lost => ({ path: below(path, ".git"), how: "history" })),
    ],
    shared: [],
    isLoose: false,
  };
  saveFinished(command);
  saveLoss(command);
}

export function lastLoss(roots: string[]): FinishedCommand | undefined {
  for (const { id } of roots.flatMap(lossesIn).sort((a, b) => b.endedMs - a.endedMs)) {
    const command = findFinished(id);
    if (command) return command;
  }
  return undefined;
}

/** The last loss of one of these absolute paths, or else the last command that changed one. */
export async function lastToChange(roots: string[], paths: string[]): Promise<FinishedCommand | undefined> {
  for (const root of roots) {
    const asked = new Set(paths.flatMap((path) => pathFrom(root, path) ?? []));
    const loss = lossesIn(root).find(({ lost }) => lost.some(({ path }) => isWithinAny(asked, path)));
    if (loss) return findFinished(loss.id);
    for (const command of newestFirst(root)) {
      if ((await changesOf(command)).changes.some(({ path }) => isWithinAny(asked, path))) return command;
    }
  }
  return undefined;
}
