// Which command `baton undo` is about.

import { listFolder, modifiedAt } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { isInside } from "../../system/standard-folders.ts";
import { TIME_STEP_MS } from "../file-times.ts";
import { finishAbandoned } from "../finish-commands.ts";
import { review } from "../review.ts";
import { holdsHome, pathFrom } from "../roots.ts";
import { FileSaver, SAVING_MS } from "../save/file-saver.ts";
import { type Latest, latestPath, readLatest } from "../save/take-snapshot.ts";
import { below, covers } from "../snapshot.ts";
import { usingStore } from "../store/exclusion.ts";
import { type Limits, randomId, storePath } from "../store/layout.ts";

import {
  type FinishedCommand,
  findFinished,
  type Lost,
  lossesIn,
  NO_INTENT,
  newestFirst,
  openCommands,
  readRecord,
  recordNames,
  saveFinished,
  saveLoss,
  unblamed,
} from "../store/records.ts";

import { accountOf } from "./changes.ts";

function rootOfFolder(project: string): string | undefined {
  const rootIn = (path: string) => readRecord<Pick<Latest, "root">>(`${project}/${path}`)?.root;
  return rootIn("latest.json") ?? rootIn(`commands/${recordNames(`${project}/commands`)[0]}`);
}

/** The projects with snapshots that `folder` lies in, innermost first. The home folder counts only by itself. */
export function rootsAround(folder: string): string[] {
  const known = listFolder(storePath("projects")).flatMap((name) => rootOfFolder(storePath("projects", name)) ?? []);
  const around = known.filter((root) => isInside(root, folder)).sort((a, b) => b.length - a.length);
  return around.filter((root, at) => at === 0 || !holdsHome(root));
}

/** Puts on record what commands have done whose end no hook has seen. One that may still be running stays open. */
export async function catchUp(roots: string[], limits: Limits, warn: (problem: unknown) => void): Promise<void> {
  await finishAbandoned((root) => roots.includes(root), limits, warn);
  for (const open of openCommands().filter(({ root, undoes }) => roots.includes(root) && !undoes)) {
    await usingStore(() => review(unblamed(open), true, new FileSaver(limits, Date.now() + SAVING_MS))).catch(warn);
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
    const loss = lossesIn(root).find(({ lost }) => lost.some(({ path }) => covers(asked, path)));
    if (loss) return findFinished(loss.id);
    for (const command of newestFirst(root)) {
      if ((await accountOf(command)).changes.some(({ path }) => covers(asked, path))) return command;
    }
  }
  return undefined;
}
