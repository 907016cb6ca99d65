// Who made a recent prompt.
import { sleep } from "../system/deadline.ts";
import { fileInfo, readBytes } from "../system/read-files.ts";
import { asObject, parseObject } from "../text/json.ts";

/** How much of a transcript's end is searched for a prompt, and how long the client may take to write it there. */
const TAIL = 8 << 20;
const LAG_MS = 300;

function recordOf(transcript: string, promptId: string, word: string) {
  const size = fileInfo(transcript)?.size ?? 0;
  const lines = new TextDecoder().decode(readBytes(transcript, size - TAIL, size)).split("\n");
  const records = lines.filter((line) => line.includes(promptId) && line.toLowerCase().includes(word)).map(parseObject);
  return records.find((record) => record?.type === "user" && record.promptId === promptId);
}

/** For a prompt that holds `word`. To a hook, one that Claude has scheduled looks like any other. */
export async function wasMadeByClient(
  transcript: string,
  promptId: string | undefined,
  word: string,
): Promise<boolean> {
  if (!promptId || !fileInfo(transcript)?.size) return false;
  if (!recordOf(transcript, promptId, word)) await sleep(LAG_MS);
  const record = recordOf(transcript, promptId, word);
  const origin = asObject(record?.origin).kind ?? "human";
  return record?.promptSource === "system" || origin !== "human";
}
