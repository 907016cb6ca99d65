// Carries what files held from before a Bash call to after it. While no note exists, the launcher skips the later hook.
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import { formatNotesOf, pendingDir, pendingPath } from "../contract/pending.ts";
import { listFolder, modifiedAt, readObject } from "../system/read-files.ts";
import { removeFile } from "../system/write-files.ts";
import { HOUR } from "../text/age.ts";
import { asObjects, asString } from "../text/json.ts";

export interface NotedFile {
  path: string;
  /** Empty where there was no such file. */
  earlier: string;
}

/** The files noted for this batch, each as its first command found it. */
export function notedFiles(event: HookEvent<"PostToolBatch">): NotedFile[] {
  const files = new Map<string, NotedFile>();
  for (const noted of formatNotesOf(event).flatMap((note) => asObjects(readObject(note).files))) {
    const path = asString(noted.path);
    if (!files.has(path)) files.set(path, { path, earlier: asString(noted.earlier) });
  }
  return [...files.values()];
}

/** Also those of interrupted calls. */
export function removeNotes(event: HookEvent<"PostToolBatch">): void {
  const own = formatNotesOf(event);
  for (const name of listFolder(pendingDir())) {
    const path = `${pendingDir()}/${name}`;
    const isAbandoned =
      path.startsWith(pendingPath(clientPid(), "format", "")) && Date.now() - (modifiedAt(path) ?? 0) > HOUR;
    if (isAbandoned || own.includes(path)) removeFile(path);
  }
}
