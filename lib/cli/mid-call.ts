import { loadConfig } from "../config/load.ts";
import { takeBackForEdit } from "../format/take-back.ts";
import { LONG_WAIT_MS, type MidCall } from "../mod/mid-call.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { saveAgain } from "../undo/begin-command.ts";

export const help = `Usage: baton mid-call waited|unmatched

The mask mod runs this, with JSON on stdin: when a command has waited for permission, and when an Edit finds no match.`;

export async function run([moment]: string[]): Promise<void> {
  if (moment !== "waited" && moment !== "unmatched") throw new Error("This command is for the mask mod. See --help.");
  const call: MidCall = JSON.parse(runtime.readStdin());
  const { config } = await loadConfig(projectDir(call.cwd));
  if (moment === "waited") await saveAgain(call, Date.now() - LONG_WAIT_MS, config.undo);
  else await takeBackForEdit(call, config);
  console.log("{}");
}
