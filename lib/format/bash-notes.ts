// Carries what files held from before a Bash call to after it. While no note exists, the launcher skips the later hook.
import type { Config } from "../config/load.ts";
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { pendingDir, pendingPath } from "../contract/pending.ts";
import { basename, extname } from "../deps/path.ts";
import { listFolder, modifiedAt, readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { safeName } from "../system/state-records.ts";
import { removeFile, writeAtomically } from "../system/write-files.ts";
import { HOUR } from "../text/age.ts";
import { asObjects, asString, parseObject } from "../text/json.ts";
import { handles } from "./choose.ts";
import { SIZE_LIMIT } from "./edited-file.ts";
import { formatterRows } from "./rows.ts";
import { MAY_BE_SHELL } from "./shellcheck.ts";

export interface NotedFile {
  path: string;
  /** Empty where there was no such file. */
  earlier: string;
}

const MOST_FILES = 200;
const MOST_BYTES = 4 * SIZE_LIMIT;

const notePath = (call: string): string => pendingPath(clientPid(), "format", safeName(call));

export function noteFiles(event: HookEvent<"PreToolUse">, paths: string[], { format }: Config, warn: Warn): void {
  const rows = formatterRows(format.formatters);
  const isWanted = (name: string) => MAY_BE_SHELL.includes(extname(name)) || rows.some((row) => handles(row, name));
  const files: NotedFile[] = [];
  let bytes = 0;
  for (const path of paths.filter((each) => isWanted(basename(each).toLowerCase()))) {
    const { isFile = true, size = 0 } = runtime.stat(path) ?? {};
    if (!isFile || size > SIZE_LIMIT) continue;
    bytes += size;
    if (files.length === MOST_FILES || bytes > MOST_BYTES) {
      warn(`one command writes more than ${MOST_FILES} files or 20 MB. The rest are not formatted.`);
      break;
    }
    // A file of no size is not opened: some, as in /proc, never end.
    files.push({ path, earlier: size > 0 ? (readText(path) ?? "") : "" });
  }
  if (files.length > 0) writeAtomically(notePath(event.tool_use_id ?? ""), JSON.stringify({ files }));
}

/** The files noted for this batch, each as its first command found it. Also clears the notes of interrupted calls. */
export function takeNotes({ tool_calls }: HookEvent<"PostToolBatch">): NotedFile[] {
  const files = new Map<string, NotedFile>();
  for (const call of asObjects(tool_calls)) {
    const note = notePath(asString(call.tool_use_id));
    const text = readText(note);
    if (text === undefined) continue;
    removeFile(note);
    for (const noted of asObjects(parseObject(text)?.files)) {
      const path = asString(noted.path);
      if (!files.has(path)) files.set(path, { path, earlier: asString(noted.earlier) });
    }
  }
  for (const name of listFolder(pendingDir())) {
    const path = `${pendingDir()}/${name}`;
    const isOwn = path.startsWith(pendingPath(clientPid(), "format", ""));
    if (isOwn && Date.now() - (modifiedAt(path) ?? 0) > HOUR) removeFile(path);
  }
  return [...files.values()];
}
