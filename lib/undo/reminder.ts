// What a handoff says of losses that nobody has undone.
import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { exists } from "../system/files.ts";
import { projectDir } from "../system/places.ts";
import { ago } from "../text/age.ts";
import { rootOf } from "./roots.ts";
import { below } from "./snapshot.ts";
import { isAlive } from "./store/liveness.ts";
import { type Loss, lossesIn, openCommands } from "./store/records.ts";
import { describeLoss } from "./tell/notice.ts";

const MOST_LINES = 2;

/** A deleted file that is there again was brought back in some other way. */
function stillLost(loss: Loss): Loss {
  return { ...loss, lost: loss.lost.filter(({ path, how }) => how !== "deleted" || !exists(below(loss.root, path))) };
}

export function lossReminder(project: string): string {
  return lossesIn(rootOf(project))
    .map(stillLost)
    .filter(({ lost }) => lost.some(({ isUnsaved }) => !isUnsaved))
    .slice(0, MOST_LINES)
    .map((loss) => `Not undone: ${ago(loss.endedMs)}, ${describeLoss(loss)}. \`baton undo ${loss.id}\` brings it back.`)
    .join("\n");
}

/** A command that was running when its client crashed or was closed is looked at first. */
export async function remindOfLosses(
  { cwd }: HookEvent<"SessionStart">,
  { undo }: Config,
  warn: Warn,
): Promise<string> {
  const project = projectDir(cwd);
  const abandoned = openCommands().filter(({ root, clientPid }) => root === rootOf(project) && !isAlive(clientPid));
  if (abandoned.length > 0) {
    const { finishCommands } = await import("./finish-commands.ts");
    await finishCommands(
      abandoned.map((open) => ({ open, state: "unseen" })),
      undo,
      warn,
    );
  }
  return lossReminder(project);
}
