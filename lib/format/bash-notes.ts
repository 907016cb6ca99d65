// Carries what files held from before a Bash call to after it. While no note exists, the launcher skips the later hook.
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import { pendingDir, pendingPath } from "../contract/pending.ts";
import { listFolder, modifiedAt, readText } from "../system/read-files.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile } from "../system/write-files.ts";
import { HOUR } from "../text/age.ts";
import { asObjects, asString, parseObject } from "../text/json.ts";

export interface NotedFile {
  path: string;
  /** Empty where there was no such file. */
  earlier: string;
}

export interface WrittenFile extends NotedFile {
  /** The place in the batch of the last call that wrote it. */
  lastCall: number;
}

export const notePath = (call: string): string => pendingPath(clientPid(), "format", safeName(call));

/** The files noted for this batch, each as its first command found it. Also clears the notes of interrupted calls. */
export function takeNotes({ tool_calls }: HookEvent<"PostToolBatch">): WrittenFile[] {
  const files = new Map<string, WrittenFile>();
  for (const [lastCall, call] of asObjects(tool_calls).entries()) {
    const note = notePath(asString(call.tool_use_id));
    const text = readText(note);
    if (text === undefined) continue;
    removeFile(note);
    for (const noted of asObjects(parseObject(text)?.files)) {
      const path = asString(noted.path);
      files.set(path, { path, earlier: files.get(path)?.earlier ?? asString(noted.earlier), lastCall });
    }
  }
  for (const name of listFolder(pendingDir())) {
    const path = `${pendingDir()}/${name}`;
    const isOwn = path.startsWith(pendingPath(clientPid(), "format", ""));
    if (isOwn && Date.now() - (modifiedAt(path) ?? 0) > HOUR) removeFile(path);
  }
  return [...files.values()];
}
