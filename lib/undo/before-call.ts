// Undo's part of PreToolUse. It runs in the guard's process, where an error would stop the call, so it throws none.
import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { asString } from "../text/json.ts";

/** A path that the command would destroy, and that has no saved copy. */
export interface Unprotected {
  path: string;
  why: string;
}

const SHELL_TOOLS = ["Bash", "Monitor"];
const FILE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

export async function saveBeforeCall(
  event: HookEvent<"PreToolUse">,
  config: Config,
  warn: Warn,
): Promise<Unprotected[]> {
  const { tool_name: tool, tool_input: input, cwd } = event;
  try {
    if (FILE_TOOLS.includes(tool)) {
      const { noteToolEdit } = await import("./store/edits.ts");
      noteToolEdit(event.session_id, cwd, asString(input.file_path ?? input.notebook_path));
    }
    if (!SHELL_TOOLS.includes(tool)) return [];
    const { isHarmless } = await import("../commands/line.ts");
    if (isHarmless(asString(input.command), cwd)) return [];
    const { beginCommand } = await import("./begin-command.ts");
    return await beginCommand(event, config.undo, warn);
  } catch (error) {
    warn(error);
    warn("could not save your files, so `baton undo` will not be able to bring them back.");
    return [];
  }
}
