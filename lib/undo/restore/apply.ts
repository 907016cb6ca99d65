// Carries out a plan. It is recorded like any command, so that it can itself be undone.
import type { Warn } from "../../contract/features.ts";
import { runtime } from "../../system/runtime.ts";
import { HOUR } from "../../text/age.ts";
import { touchedBy } from "../quick-check.ts";
import { below, isWithinAny } from "../relative-paths.ts";
import { review } from "../review.ts";
import { FileSaver, look } from "../save/file-saver.ts";
import { readLatest, takeSnapshot } from "../save/take-snapshot.ts";
import { byPath, isSame } from "../snapshot.ts";
import { stampOf } from "../stamps.ts";
import { lossesIn, saveLoss } from "../store/finished.ts";
import { type Limits, randomId } from "../store/layout.ts";
import { close, type Lost, NO_INTENT, type OpenCommand, saveOpen } from "../store/records.ts";
import { countAdded } from "../store/tally.ts";
import type { Plan } from "./plan.ts";
import { CHANGED_SINCE, type FileStep, type LeftAlone } from "./plan-files.ts";
import { reasonOf, writeFiles } from "./write-files.ts";

export interface Outcome {
  /** The id that takes this back. */
  id: string;
  failed: LeftAlone[];
}

/** What is about to be replaced is saved however long that takes, and whatever else the store holds. */
const patientSaver = (limits: Limits): FileSaver =>
  new FileSaver({ ...limits, maxTotalMb: Number.POSITIVE_INFINITY }, Date.now() + HOUR);

function stampAt(file: string): string | undefined {
  const info = look(file);
  // A folder's time moves as its files come back. So does the ctime of a hard link, when its twin is replaced.
  return info && !("kind" in info) && !info.isDirectory ? stampOf({ ...info, changedMs: 0 }) : undefined;
}

/** A loss stays open for what was not asked for, and for `remaining`. */
export function settleLoss({ command, asked }: Plan, remaining: LeftAlone[] = []): void {
  const loss = lossesIn(command.root).find(({ id }) => id === command.id);
  if (!loss) return;
  const [paths, left] = [new Set(asked), byPath(remaining)];
  const isStillLost = ({ path }: Lost) =>
    left.get(path)?.canBeForced || (asked.length > 0 && !isWithinAny(paths, path));
  saveLoss({ ...loss, lost: loss.lost.filter(isStillLost) });
}

async function begin({ command, files }: Plan, limits: Limits): Promise<OpenCommand> {
  const { root, id, session } = command;
  const saver = patientSaver(limits);
  const paths = files.map(({ path }) => path);
  const { snapshot } = await takeSnapshot(root, { named: [], paths }, readLatest(root), saver);
  const open: OpenCommand = {
    id: randomId(),
    root,
    session,
    command: `baton undo ${id}`,
    startedMs: Date.now(),
    // So that a command in another terminal does not count these as its own.
    intent: {
      ...NO_INTENT,
      edits: files.flatMap(({ path, now, wanted }) => (now.kind === "folder" || wanted.kind === "folder" ? [] : path)),
    },
    before: snapshot,
    undoes: id,
    clientPid: runtime.pid,
    agent: "baton undo",
    isBackground: false,
    told: [],
  };
  saveOpen(open);
  countAdded(saver.content.addedBytes);
  return open;
}

/** Run it inside `usingStore`. */
export async function applyPlan(plan: Plan, limits: Limits, warn: Warn): Promise<Outcome> {
  const { root } = plan.command;
  const stamps = new Map(
    plan.files.map(({ path, now }) => [path, now.kind === "absent" ? undefined : stampAt(below(root, path))]),
  );
  const open = await begin(plan, limits).catch((error: unknown) => {
    throw new Error(`Nothing was changed, because the project could not be saved first: ${reasonOf(error)}.`);
  });
  const saved = byPath(open.before.entries);
  const isSaved = ({ path, now }: FileStep) =>
    now.kind === "absent" || now.kind === "folder" || isSame(saved.get(path), now);
  const failed = plan.files.filter((step) => !isSaved(step)).map(({ path }) => ({ path, why: CHANGED_SINCE }));

  const isUntouched = ({ path }: FileStep) => stampAt(below(root, path)) === stamps.get(path);
  failed.push(...(await writeFiles(root, plan.files.filter(isSaved), isUntouched)));
  for (const { what, run } of plan.git) {
    try {
      await run();
    } catch (error) {
      failed.push({ path: what, why: `could not be put back: ${reasonOf(error)}` });
    }
  }
  try {
    if (failed.length === 0) settleLoss(plan, plan.leftAlone);
    await review(open, { isLoose: false, touched: (await touchedBy(open)).paths }, patientSaver(limits));
    close(open);
  } catch (error) {
    // The files are back. The record stays open, and the next `baton undo` finishes it.
    warn(error);
  }
  return { id: open.id, failed };
}
