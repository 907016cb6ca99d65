// Undo's part of the events that come before a command or an edit.

import { realPath } from "../commands/disk.ts";
import type { Config } from "../config/load.ts";
import type { Warn } from "../contract/features.ts";
import { editedPath, isShellTool } from "../contract/tools.ts";
import { projectDir } from "../system/standard-folders.ts";
import { asString } from "../text/json.ts";
import type { Call } from "./begin-command.ts";
import { rootOf } from "./roots.ts";
import type { Unprotected } from "./save/gaps.ts";
import { type EarlyStatus, startStatus } from "./save/status.ts";
import { noteToolEdit } from "./store/edits.ts";
import { openCommands } from "./store/records.ts";
import { surelyWrites } from "./surely-writes.ts";
import { keepForLater } from "./tell/untold.ts";

let status: EarlyStatus | undefined;

const startStatusAt = (cwd: string): EarlyStatus | undefined => startStatus(rootOf(realPath(projectDir(cwd))));

/** Lets git work while the rest of the code loads, and the command is parsed and judged. */
export function prepareToSave({ tool_name, tool_input, cwd }: Call): void {
  if (isShellTool(tool_name) && surelyWrites(asString(tool_input.command))) status = startStatusAt(cwd);
}

/** The calls of one batch run in turn, and the start of the next is the first news of the last one's end. */
async function finishEarlier({ session_id, agent_id }: Call, { undo }: Config, warn: Warn): Promise<void> {
  const ended = openCommands(session_id).filter(({ agent, isBackground }) => agent === agent_id && !isBackground);
  if (ended.length === 0) return;
  const endings = ended.map((open) => ({ open, state: "ended" as const }));
  keepForLater(session_id, await (await import("./finish-commands.ts")).finishCommands(endings, undo, warn), false);
}

/** Gives what the command would destroy and has no saved copy. */
export async function saveBeforeCall(event: Call, config: Config, warn: Warn): Promise<Unprotected[]> {
  const { tool_name: tool, tool_input: input, cwd } = event;
  const edited = editedPath(tool, input);
  if (edited !== undefined) {
    await finishEarlier(event, config, warn);
    noteToolEdit(event.session_id, cwd, edited, input);
  }
  if (!isShellTool(tool)) return [];
  try {
    const { foresee } = await import("./foresee.ts");
    const foresight = foresee(asString(input.command), cwd);
    if (!foresight) return [];
    await finishEarlier(event, config, warn);
    const early = status ?? startStatusAt(cwd);
    const { beginCommand } = await import("./begin-command.ts");
    return await beginCommand(event, { foresight, status: early }, config.undo, warn);
  } catch (error) {
    warn(error);
    warn("could not save your files, so `baton undo` will not be able to bring them back.");
    return [];
  }
}
