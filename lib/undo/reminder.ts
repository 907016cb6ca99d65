// What a handoff says of losses that nobody has undone.
import type { Config } from "../config/load.ts";
import type { Postscript } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { fileInfo } from "../system/read-files.ts";
import { projectDir } from "../system/standard-folders.ts";
import { DAY } from "../text/age.ts";
import { below } from "./relative-paths.ts";
import { rootOf } from "./roots.ts";
import { type Loss, type Lost, lossesIn, openCommands } from "./store/records.ts";
import { keepForLater } from "./tell/untold.ts";

const MOST_LINES = 2;

/** What is there again, or has its old size again, was brought back in some other way. */
function stillLost(loss: Loss): Loss {
  const isBack = ({ path, how, size }: Lost) => {
    const info = fileInfo(below(loss.root, path));
    return info !== undefined && (how === "deleted" || info.size === size);
  };
  return { ...loss, lost: loss.lost.filter((lost) => !isBack(lost)) };
}

/** Those of the handoff's `conversations`, and any of the last day. An older one that nobody undid was meant. */
export async function lossReminder(project: string, conversations: string[]): Promise<string> {
  const losses = lossesIn(rootOf(project))
    .filter(({ session, endedMs }) => conversations.includes(session) || Date.now() - endedMs < DAY)
    .map(stillLost)
    .filter(({ lost }) => lost.some(({ isUnsaved }) => !isUnsaved));
  if (losses.length === 0) return "";
  const { reminderOf } = await import("./tell/notice.ts");
  return losses.slice(0, MOST_LINES).map(reminderOf).join("\n");
}

/** A command that was running when its client crashed is looked at first. The first prompt brings its notice. */
export async function remindOfLosses(
  event: HookEvent<"SessionStart">,
  { undo }: Config,
  warn: Warn,
): Promise<Postscript> {
  const project = projectDir(event.cwd);
  if (openCommands().length > 0) {
    const { finishAbandoned } = await import("./finish-commands.ts");
    keepForLater(event.session_id, await finishAbandoned((root) => root === rootOf(project), undo, warn), false);
  }
  return (conversations) => lossReminder(project, conversations).catch((error: unknown) => void warn(error));
}
