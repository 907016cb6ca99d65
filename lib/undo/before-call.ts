// Undo's part of PreToolUse. It runs in the guard's process, where an error would stop the call, so it throws none.
import type { Config } from "../config/load.ts";

import type { Warn } from "../contract/features.ts";
import { asString } from "../text/json.ts";
import type { Call } from "./begin-command.ts";
import type { Unprotected } from "./save/gaps.ts";
import { noteToolEdit } from "./store/edits.ts";

const SHELL_TOOLS = ["Bash", "Monitor"];
const FILE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

/** Gives what the command would destroy and has no saved copy. */
export async function saveBeforeCall(event: Call, config: Config, warn: Warn): Promise<Unprotected[]> {
  const { tool_name: tool, tool_input: input, cwd } = event;
  try {
    if (FILE_TOOLS.includes(tool))
      noteToolEdit(event.session_id, cwd, asString(input.file_path ?? input.notebook_path));
    if (!SHELL_TOOLS.includes(tool)) return [];
    const { foresee } = await import("./foresee.ts");
    const foresight = foresee(asString(input.command), cwd);
    if (!foresight) return [];
    const { beginCommand } = await import("./begin-command.ts");
    return await beginCommand(event, foresight, config.undo, warn);
  } catch (error) {
    warn(error);
    if (SHELL_TOOLS.includes(tool))
      warn("could not save your files, so `baton undo` will not be able to bring them back.");
    return [];
  }
}
