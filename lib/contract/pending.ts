// Notes from the hook before a tool call to the hooks after it. The launcher reads their names, and starts no runtime
// where they show that there is nothing to do.

import { unlessUnwritable } from "../system/errors.ts";
import { listFolder, modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { batonDir, stateDir } from "../system/standard-folders.ts";
import { type Retention, safeName } from "../system/state-records.ts";
import { appendText, removeFile } from "../system/write-files.ts";
import { shortHash } from "../text/hash.ts";
import { clientPid } from "./client.ts";
import type { HookEvent } from "./events.ts";

export const pendingRetention = (): Retention[] => [
  { folder: "pending", days: 1 },
  { folder: "editing", days: 1 },
];

export const pendingDir = (): string => `${stateDir()}/pending`;

/** PostToolBatch and Interrupt run only while their client has such a file. */
export const pendingPath = (pid: number, feature: string, id: string): string =>
  `${pendingDir()}/${pid}.${feature}.${id}`;

const ABANDONED_MS = 60_000;

const editingDir = (): string => `${stateDir()}/editing`;
const idleMark = (): string => `${editingDir()}/${clientPid()}`;

/** Each copy of Baton has its own, since each may run other features. */
const workNote = (call = ""): string => `${idleMark()}.${shortHash(batonDir())}.${safeName(call)}`;

/** No PostToolUse follows a refused edit. One that only waits for permission still gets its own, having no mark. */
function removeAbandonedNotes(): void {
  for (const name of listFolder(editingDir()).filter((each) => each.startsWith(`${clientPid()}.`))) {
    const note = `${editingDir()}/${name}`;
    if (Date.now() - (modifiedAt(note) ?? 0) > ABANDONED_MS) removeFile(note);
  }
}

/**
 * The launcher skips one PostToolUse for an idle mark, and empties the mark. It cannot tell which call that is for,
 * and subagents edit side by side, so it skips none while the client has a note of work.
 */
export function planAfterEdit({ tool_use_id }: HookEvent<"PreToolUse">, hasWork: boolean): void {
  // The launcher knows a client only by this variable.
  if (!runtime.env("CLAUDE_PID")) return;
  // Where nothing can be written there is no mark either, and every PostToolUse runs.
  unlessUnwritable(() => {
    if (!hasWork) removeAbandonedNotes();
    appendText(hasWork ? workNote(tool_use_id) : idleMark(), "\n");
  });
}

export function endEdit({ tool_use_id }: HookEvent<"PostToolUse">): void {
  unlessUnwritable(() => removeFile(workNote(tool_use_id)));
}
