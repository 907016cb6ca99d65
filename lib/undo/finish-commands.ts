import type { Warn } from "../contract/features.ts";
import { review } from "./review.ts";
import { FileSaver, SAVING_MS } from "./save/file-saver.ts";
import { usingStore } from "./store/exclusion.ts";
import type { Limits } from "./store/layout.ts";
import { pruneWhenDue } from "./store/prune.ts";
import { close, type OpenCommand, saveOpen, unmarkPending } from "./store/records.ts";
import { keepForLater } from "./tell/untold.ts";

export interface Ending {
  open: OpenCommand;
  /** "unseen" is an end that may be long past, as that of a crashed client. */
  state: "ended" | "running" | "unseen";
}

/** Looks at what each command has done, and gives a line for each loss that has not had one. */
export async function finishCommands(
  endings: Ending[],
  limits: Limits,
  warn: Warn,
  deadlineMs = Date.now() + SAVING_MS,
) {
  const notices: string[] = [];
  for (const { open, state } of endings) {
    try {
      const isLoose = open.isBackground || state !== "ended";
      const finished = await usingStore(() => review(open, isLoose, new FileSaver(limits, deadlineMs)));
      const lost = finished?.lost.filter(({ path }) => !open.told.includes(path)) ?? [];
      if (finished && lost.length > 0) notices.push((await import("./tell/notice.ts")).noticeOf({ ...finished, lost }));
      if (state === "running") saveOpen({ ...open, told: [...open.told, ...lost.map(({ path }) => path)] });
      else close(open);
      pruneWhenDue(limits, open.root);
    } catch (error) {
      // The snapshot stays open, so that a later event or `baton undo` can still compare with it.
      warn(error);
    }
    unmarkPending(open);
  }
  return notices;
}

/** For an event that cannot tell anyone. */
export async function finishForLater(
  ended: OpenCommand[],
  limits: Limits,
  warn: Warn,
  deadlineMs?: number,
): Promise<void> {
  const notices = await finishCommands(
    ended.map((open) => ({ open, state: "ended" })),
    limits,
    warn,
    deadlineMs,
  );
  if (ended[0]) keepForLater(ended[0].session, notices, false);
}
