// What a handoff says of losses that nobody has undone.
import type { Config } from "../config/load.ts";
import type { Postscript } from "../contract/between-features.ts";
import type { CommonFields } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { headOf } from "../git/head.ts";
import { fileInfo } from "../system/read-files.ts";
import { projectDir } from "../system/standard-folders.ts";
import { DAY } from "../text/age.ts";
import { below } from "./relative-paths.ts";
import { rootOf } from "./roots.ts";
import { findFinished, lossesIn } from "./store/finished.ts";
import { type Loss, type Lost, openCommands } from "./store/records.ts";
import { keepForLater } from "./tell/untold.ts";

const MOST_LINES = 2;

/** The files that commits have changed since a command. */
async function committedSince({ id, root }: Loss): Promise<string[]> {
  const then = findFinished(id)?.after.repositories.find(({ path }) => path === "")?.commit;
  const { commit } = await headOf(root);
  if (!then || !commit || then === commit) return [];
  const { gitPaths } = await import("../git/run.ts");
  return (await gitPaths(root, ["diff-tree", "-r", "--name-only", then, commit])) ?? [];
}

/** A file that is there again was brought back in some other way. One that was written or committed since has moved on. */
async function stillLost(loss: Loss): Promise<Loss> {
  const committed = new Set(await committedSince(loss));
  function isOver({ path, how }: Lost): boolean {
    const info = fileInfo(below(loss.root, path));
    if (!info || how === "history" || how === "stash") return false;
    return how === "deleted" || info.modifiedMs > loss.endedMs || committed.has(path);
  }
  return { ...loss, lost: loss.lost.filter((lost) => !lost.isMeant && !isOver(lost)) };
}

/** Those of the handoff's `conversations`, and any of the last day. An older one that nobody undid was meant. */
export async function lossReminder(project: string, conversations: string[]): Promise<string> {
  const recent = lossesIn(rootOf(project)).filter(
    ({ session, endedMs }) => conversations.includes(session) || Date.now() - endedMs < DAY,
  );
  const losses: Loss[] = [];
  for (const each of recent) {
    const loss = await stillLost(each);
    if (loss.lost.some(({ isUnsaved }) => !isUnsaved)) losses.push(loss);
    if (losses.length === MOST_LINES) break;
  }
  if (losses.length === 0) return "";
  const { reminderOf } = await import("./tell/notice.ts");
  return losses.map(reminderOf).join("\n");
}

/** A command that was running when its client crashed is looked at first. The first prompt brings its notice. */
export async function remindOfLosses(event: CommonFields, { undo }: Config, warn: Warn): Promise<Postscript> {
  const project = projectDir(event.cwd);
  if (openCommands().length > 0) {
    const { finishAbandoned } = await import("./finish-commands.ts");
    keepForLater(event.session_id, await finishAbandoned((root) => root === rootOf(project), undo, warn), false);
  }
  return (conversations) => lossReminder(project, conversations).catch((error: unknown) => void warn(error));
}
