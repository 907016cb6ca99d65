// The end of a transcript, where a hook looks for what has only just happened.
import { sleep } from "../system/deadline.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { fileInfo, readBytes } from "../system/read-files.ts";
import { type JsonObject, parseObject } from "../text/json.ts";

const TAIL = 8 << 20;
/** The client writes a record about 100 ms after the event. */
const LOOKS = 12;
const PAUSE_MS = 25;

const sizeOf = (transcript: string): number => fileInfo(transcript)?.size ?? 0;

export function lastLines(transcript: string): string[] {
  const size = sizeOf(transcript);
  return new TextDecoder().decode(unlessUnreadable(() => readBytes(transcript, size - TAIL, size))).split("\n");
}

/** Waits a moment for a record of the user's role. Only lines that pass `mayBe` are parsed. */
export async function awaitUserRecord(
  transcript: string,
  mayBe: (line: string) => boolean,
  isWanted: (record: JsonObject) => boolean,
): Promise<JsonObject | undefined> {
  let searched = 0;
  for (let look = 0; look < LOOKS && sizeOf(transcript) > 0; look++) {
    if (look > 0) await sleep(PAUSE_MS);
    if (searched === sizeOf(transcript)) continue;
    searched = sizeOf(transcript);
    const records = lastLines(transcript).filter(mayBe).map(parseObject);
    const found = records.find((record) => record?.type === "user" && isWanted(record));
    if (found) return found;
  }
  return undefined;
}
