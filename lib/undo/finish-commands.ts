import type { Warn } from "../contract/features.ts";

import { review } from "./review.ts";
import { FileSaver, SAVING_MS } from "./save/file-saver.ts";
import { usingStore } from "./store/exclusion.ts";
import type { Limits } from "./store/layout.ts";
import { isAlive } from "./store/liveness.ts";
import { pruneWhenDue } from "./store/prune.ts";
import { close, type OpenCommand, openCommands, saveOpen, unblamed, unmarkPending } from "./store/records.ts";

export interface Ending {
  open: OpenCommand;
  /** Only a background command is "running". "unseen" is an end that may be long past, as in a crash. */
  state: "ended" | "running" | "unseen";
}

/** Looks at what each command has done, and gives a line for each loss that has not had one. */
export async function finishCommands(endings: Ending[], limits: Limits, warn: Warn): Promise<string[]> {
  const deadlineMs = Date.now() + SAVING_MS;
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

/** For the commands in these projects whose client has crashed or been closed. */
export function finishAbandoned(isConcerned: (root: string) => boolean, limits: Limits, warn: Warn): Promise<string[]> {
  const abandoned = openCommands().filter(({ root, clientPid }) => isConcerned(root) && !isAlive(clientPid));
  const endings = abandoned.map((open): Ending => ({ open: unblamed(open), state: open.undoes ? "ended" : "unseen" }));
  return finishCommands(endings, limits, warn);
}
