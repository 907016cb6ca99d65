// The transcript shows a rewind only once the next prompt is in it, and after /clear that never comes. So a mod reports it.
import { basename } from "../deps/path.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state-records.ts";
import { removeFile } from "../system/write-files.ts";
import { type JsonObject, parseObject } from "../text/json.ts";
import { readLines } from "./lines.ts";
import { entriesOf } from "./records.ts";
import type { ByteRange } from "./rewinds.ts";

export const REWINDS_FOLDER = "rewinds";

const noted = stateRecords<{ ranges: ByteRange[] }>(REWINDS_FOLDER, 1);

/** By its name, because a transcript moves when its conversation enters a worktree. */
export const notedRewinds = (transcript: string): ByteRange[] => noted.read(basename(transcript))?.ranges ?? [];

/** A resume brings back the turns of a rewind that no prompt followed. The transcript itself shows the other rewinds. */
export const forgetRewinds = (transcript: string): void => removeFile(noted.path(basename(transcript)));

/**
 * The offset of the first prompt that was rewound. It follows the record `lastKept`. If the rewind kept no record, it
 * follows the latest compaction, or is the conversation's first.
 */
function firstPromptAfter(transcript: string, size: number, lastKept: string | undefined): number | undefined {
  const decoder = new TextDecoder();
  const endsKeptPart = ({ uuid, subtype }: JsonObject) =>
    lastKept ? uuid === lastKept : subtype === "compact_boundary";
  let wantsPrompt = lastKept === undefined;
  let promptAt: number | undefined;
  readLines(transcript, 0, size, (bytes, offset) => {
    const line = decoder.decode(bytes);
    const record = wantsPrompt || line.includes(lastKept ?? "compact_boundary") ? parseObject(line) : undefined;
    if (!record || record.isSidechain) return;
    if (endsKeptPart(record)) {
      wantsPrompt = true;
      promptAt = undefined;
    } else if (wantsPrompt && record.type === "user" && entriesOf(record)[0]?.kind === "request") {
      wantsPrompt = false;
      promptAt = offset;
    }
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
