// The files that were reformatted during a batch of calls, of which Claude has yet to hear.
import { clientPid } from "../contract/client.ts";
import type { CommonFields } from "../contract/events.ts";
import { pendingPath } from "../contract/pending.ts";
import { exists, readObject } from "../system/read-files.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile, writeAtomically } from "../system/write-files.ts";
import { asObjects, asString } from "../text/json.ts";

export interface Reformatted {
  path: string;
  /** As Claude wrote it. */
  written: string;
  formatted: string;
}

const notePath = ({ agent_id = "main" }: CommonFields): string =>
  pendingPath(clientPid(), "format", `reformatted.${safeName(agent_id)}`);

/** After Esc no hook ends the batch, so a note counts only under its own prompt. */
export function reformattedFiles(event: CommonFields): Reformatted[] {
  const { prompt, files } = readObject(notePath(event));
  return asObjects(prompt === event.prompt_id ? files : []).map((file) => ({
    path: asString(file.path),
    written: asString(file.written),
    formatted: asString(file.formatted),
  }));
}

export function setReformatted(event: CommonFields, files: Reformatted[]): void {
  const path = notePath(event);
  if (files.length > 0 && event.prompt_id) writeAtomically(path, JSON.stringify({ prompt: event.prompt_id, files }));
  else if (exists(path)) removeFile(path);
}
