// Undo's part of the events that come before a command or an edit.
import type { Config } from "../config/load.ts";
import type { Warn } from "../contract/features.ts";
import { editedPath, isShellTool } from "../contract/tools.ts";
import { asString } from "../text/json.ts";
import type { Call } from "./begin-command.ts";
import type { Unprotected } from "./save/gaps.ts";
import type { EarlyStatus } from "./save/status.ts";
import { noteToolEdit } from "./store/edits.ts";
import { openCommands } from "./store/records.ts";
import { surelyWrites } from "./surely-writes.ts";
import { keepForLater } from "./tell/untold.ts";

let status: EarlyStatus | undefined;

/** Lets git work while the command is parsed and judged. */
export async function prepareToSave({ tool_name, tool_input, cwd }: Call): Promise<void> {
  if (!isShellTool(tool_name) || !surelyWrites(asString(tool_input.command))) return;
  status = (await import("./begin-command.ts")).startStatusAt(cwd);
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
    const { beginCommand, startStatusAt } = await import("./begin-command.ts");
    return await beginCommand(event, { foresight, status: status ?? startStatusAt(cwd) }, config.undo, warn);
  } catch (error) {
    warn(error);
    warn("could not save your files, so `baton undo` will not be able to bring them back.");
    return [];
  }
}
