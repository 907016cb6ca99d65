// The transcript shows a rewind only once the next prompt is in it, and after /clear that never comes. So a mod reports it.
import { basename } from "../deps/path.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state-records.ts";
import { parseObject } from "../text/json.ts";
import { readLines } from "./lines.ts";
import { entriesOf } from "./records.ts";
import type { ByteRange } from "./rewinds.ts";

export const REWINDS_FOLDER = "rewinds";

const noted = stateRecords<{ ranges: ByteRange[] }>(REWINDS_FOLDER, 1);

/** By its name, because a transcript moves when its conversation enters a worktree. */
export const notedRewinds = (transcript: string): ByteRange[] => noted.read(basename(transcript))?.ranges ?? [];

/** Where the first prompt after the record `lastKept` starts. Without one, the first since the latest compaction. */
function firstPromptAfter(transcript: string, size: number, lastKept: string | undefined): number | undefined {
  const decoder = new TextDecoder();
  let isPastKept = lastKept === undefined;
  let promptAt: number | undefined;
  readLines(transcript, 0, size, (bytes, offset) => {
    const line = decoder.decode(bytes);
    const mayMatter = (isPastKept && promptAt === undefined) || line.includes(lastKept ?? "compact_boundary");
    const record = mayMatter ? parseObject(line) : undefined;
    if (!record || record.isSidechain) return;
    if (lastKept ? record.uuid === lastKept : record.subtype === "compact_boundary")
      [isPastKept, promptAt] = [true, undefined];
    else if (isPastKept && record.type === "user" && entriesOf(record)[0]?.kind === "request") promptAt ??= offset;
  });
  return promptAt;
}

/** Call it right after the rewind. */
export function noteRewind(transcript: string, lastKept: string | undefined): void {
  const size = runtime.stat(transcript)?.size;
  const from = size ? firstPromptAfter(transcript, size, lastKept) : undefined;
  if (size && from !== undefined)
    noted.write(basename(transcript), { ranges: [...notedRewinds(transcript), [from, size]] });
}
