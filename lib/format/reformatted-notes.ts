// The files that were reformatted during a batch of calls, of which Claude has yet to hear.
import { clientPid } from "../contract/client.ts";
import type { CommonFields } from "../contract/events.ts";
import { pendingPath } from "../contract/pending.ts";
import { exists, readText } from "../system/read-files.ts";
import { safeName } from "../system/state-records.ts";
import { appendText, removeFile } from "../system/write-files.ts";
import { asString, parseObject } from "../text/json.ts";

const notePath = ({ agent_id = "main" }: CommonFields): string =>
  pendingPath(clientPid(), "format", `reformatted.${safeName(agent_id)}`);

export function noteReformatted(event: CommonFields, path: string): void {
  if (event.prompt_id) appendText(notePath(event), `${JSON.stringify({ path, prompt: event.prompt_id })}\n`);
}

/** After Esc no hook ends the batch, so a note counts only under its own prompt. */
export function reformattedFiles(event: CommonFields): string[] {
  const notes = (readText(notePath(event)) ?? "").split("\n").map((line) => parseObject(line) ?? {});
  return notes.filter(({ prompt }) => prompt && prompt === event.prompt_id).map(({ path }) => asString(path));
}

export function forgetReformatted(event: CommonFields): void {
  if (exists(notePath(event))) removeFile(notePath(event));
}
