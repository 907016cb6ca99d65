import { loadConfig } from "../config/load.ts";
import { latestPrompt } from "../format/reformatted-notes.ts";
import { takeBackForEdit } from "../format/take-back.ts";
import { LONG_WAIT_MS, type Relayed } from "../mod/relay.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { noteRewind } from "../transcript/noted-rewinds.ts";
import { saveAgain } from "../undo/begin-command.ts";

export const help = `Usage: baton relay for-mod

The mask mod runs this, with JSON on stdin, at moments that no hook sees.`;

export async function run(args: string[]): Promise<void> {
  if (args[0] !== "for-mod") throw new Error("This command is for the mask mod. See --help.");
  const relayed: Relayed = JSON.parse(runtime.readStdin());
  const { config } = await loadConfig(projectDir(relayed.cwd));
  if (relayed.moment === "longWait") await saveAgain(relayed, Date.now() - LONG_WAIT_MS, config.undo);
  if (relayed.moment === "unmatchedEdit")
    await takeBackForEdit({ ...relayed, prompt_id: latestPrompt(relayed) }, config);
  if (relayed.moment === "rewind") noteRewind(relayed.transcript_path, relayed.lastKept);
  console.log("{}");
}
