// The files that were reformatted during a batch of calls, of which Claude has yet to hear.
import { clientPid } from "../contract/client.ts";
import type { CommonFields, HookEvent } from "../contract/events.ts";
import { pendingPath } from "../contract/pending.ts";
import { exists, readObject } from "../system/read-files.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile, writeAtomically } from "../system/write-files.ts";
import { asObjects, asString, type JsonObject } from "../text/json.ts";

export interface Reformatted {
  path: string;
  /** As Claude wrote it. */
  written: string;
  formatted: string;
}

export type Batch = Pick<CommonFields, "agent_id" | "prompt_id">;

const notePath = ({ agent_id = "main" }: Batch): string =>
  pendingPath(clientPid(), "format", `reformatted.${safeName(agent_id)}`);

/** The prompt that the notes were made under, for a caller that has no hook's payload. */
export const latestPrompt = (batch: Batch): string => asString(readObject(notePath(batch)).prompt);

/** After Esc no hook ends the batch, so a note counts only under its own prompt. */
export function reformattedFiles(event: Batch): Reformatted[] {
  const { prompt, files } = readObject(notePath(event));
  return asObjects(prompt === event.prompt_id ? files : []).map((file) => ({
    path: asString(file.path),
    written: asString(file.written),
    formatted: asString(file.formatted),
  }));
}

export function setReformatted(event: Batch, files: Reformatted[]): void {
  const path = notePath(event);
  if (files.length > 0 && event.prompt_id) writeAtomically(path, JSON.stringify({ prompt: event.prompt_id, files }));
  else if (exists(path)) removeFile(path);
}

function withEdit(text: string, { old_string, new_string, replace_all }: JsonObject): string | undefined {
  const parts = text.split(asString(old_string));
  return parts.length === 2 || (replace_all && parts.length > 2) ? parts.join(asString(new_string)) : undefined;
}

/**
 * Records what an Edit or a Write left. A second Edit of a file changed the formatted text, so it is repeated on the text
 * that Claude has in mind. Where that fails the old note stays, fits the file no more, and so stops a later `sed`.
 */
export function noteEdit(event: HookEvent<"PostToolUse">, now: Reformatted): void {
  const notes = reformattedFiles(event);
  const earlier = event.tool_name === "Write" ? undefined : notes.find(({ path }) => path === now.path);
  if (earlier && withEdit(earlier.formatted, event.tool_input) !== now.written) return;
  const written = earlier ? withEdit(earlier.written, event.tool_input) : now.written;
  if (written === undefined) return;
  const others = notes.filter(({ path }) => path !== now.path);
  setReformatted(event, written === now.formatted ? others : [...others, { ...now, written }]);
}
