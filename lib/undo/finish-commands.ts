import type { Warn } from "../contract/features.ts";
import { isAllAsSaved, onlyWritten, touchedBy } from "./quick-check.ts";
import { startStatus } from "./save/status.ts";
import { unblamed } from "./servers.ts";
import { type Limits, SAVING_MS } from "./store/layout.ts";
import { isAlive } from "./store/liveness.ts";
import {
  close,
  type FinishedCommand,
  isUnfinished,
  type OpenCommand,
  openCommands,
  saveOpen,
  unmarkPending,
} from "./store/records.ts";
import { setAside } from "./store/set-aside.ts";
import { isPruningDue } from "./store/tally.ts";

export interface Ending {
  open: OpenCommand;
  /** Only a background command is "running". "unseen" is an end that may be long past, as in a crash. */
  state: "ended" | "running" | "unseen";
}

/** Takes the cheapest look that tells what a command did. Undefined where it changed nothing, or was set aside. */
async function lookAt(
  { open, state }: Ending,
  limits: Limits,
  deadlineMs: number,
): Promise<FinishedCommand | undefined> {
  const endedMs = Date.now();
  const isLoose = open.isBackground || state !== "ended";
  const written = isLoose ? undefined : onlyWritten(open);
  if (written) return (await import("./review-written.ts")).reviewWritten(open, written, limits, deadlineMs);

  const isAsSaved = !isLoose && !open.undoes && isAllAsSaved(open);
  const checked = isAsSaved ? await touchedBy(open) : undefined;
  if (checked?.isComplete && checked.paths.length === 0) return void setAside(open, endedMs);

  const status = startStatus(open.root);
  const touched = isLoose ? [] : (checked ?? (await touchedBy(open))).paths;
  return (await import("./review.ts")).reviewInTime(open, { isLoose, touched, status }, limits, deadlineMs);
}

/** Gives a line for a loss that has not had one. */
async function finish(ending: Ending, limits: Limits, deadlineMs: number): Promise<string | undefined> {
  const { open, state } = ending;
  const finished = await lookAt(ending, limits, deadlineMs);
  const lost = finished?.lost.filter(({ path }) => !open.told.includes(path)) ?? [];
  if (state === "running") saveOpen({ ...open, told: [...open.told, ...lost.map(({ path }) => path)] });
  else if (isUnfinished(open)) close(open);
  return finished && lost.length > 0 ? (await import("./tell/notice.ts")).noticeOf({ ...finished, lost }) : undefined;
}

/** Looks at what each command has done, and gives a line for each loss that has not had one. */
export async function finishCommands(endings: Ending[], limits: Limits, warn: Warn): Promise<string[]> {
  const deadlineMs = Date.now() + SAVING_MS;
  const notices: string[] = [];
  for (const ending of endings) {
    try {
      const notice = await finish(ending, limits, deadlineMs);
      if (notice) notices.push(notice);
      if (isPruningDue(limits)) (await import("./store/prune.ts")).pruneStore(limits, ending.open.root);
    } catch (error) {
      // The snapshot stays open, so that a later event or `baton undo` can still compare with it.
      warn(error);
    }
    unmarkPending(ending.open);
  }
  return notices;
}

/** For the commands in these projects whose client has crashed or been closed. */
export function finishAbandoned(isConcerned: (root: string) => boolean, limits: Limits, warn: Warn): Promise<string[]> {
  const abandoned = openCommands().filter(({ root, clientPid }) => isConcerned(root) && !isAlive(clientPid));
  const endings = abandoned.map((open): Ending => ({ open: unblamed(open), state: open.undoes ? "ended" : "unseen" }));
  return finishCommands(endings, limits, warn);
}
