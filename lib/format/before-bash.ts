import type { Config } from "../config/load.ts";
import type { Warn } from "../contract/features.ts";
import { basename, extname } from "../deps/path.ts";
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { writeAtomically } from "../system/write-files.ts";
import { type NotedFile, notePath } from "./bash-notes.ts";
import { handles } from "./choose.ts";
import { SIZE_LIMIT } from "./edited-file.ts";
import { formatterRows } from "./rows.ts";
import { MAY_BE_SHELL } from "./shellcheck.ts";

const MOST_FILES = 200;
const MOST_BYTES = 4 * SIZE_LIMIT;

/** Keeps what the files hold that a formatter or ShellCheck may want. */
export function noteFiles(event: { tool_use_id?: string }, paths: string[], { format }: Config, warn: Warn): void {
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
