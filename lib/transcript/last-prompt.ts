// Recent prompts, from the end of a transcript.

import { sleep } from "../system/deadline.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { fileInfo, readBytes } from "../system/read-files.ts";
import { asObject, asObjects, asString, parseObject } from "../text/json.ts";
import { typedText } from "./user-text.ts";

/** How much of a transcript's end is searched for a prompt, and how long the client may take to write it there. */
const TAIL = 8 << 20;
const LAG_MS = 300;

function lastLines(transcript: string): string[] {
  const size = fileInfo(transcript)?.size ?? 0;
  return new TextDecoder().decode(unlessUnreadable(() => readBytes(transcript, size - TAIL, size))).split("\n");
}

function typedIn(line: string): string {
  const { type, message, isMeta, isCompactSummary } = parseObject(line) ?? {};
  if (type !== "user" || isMeta || isCompactSummary) return "";
  const { content } = asObject(message);
  const blocks = typeof content === "string" ? [content] : asObjects(content).map(({ text }) => asString(text));
  return blocks.map(typedText).join("\n").trim();
}

export const lastTypedPrompt = (transcript: string): string =>
  typedIn(lastLines(transcript).findLast((line) => line.includes('"type":"user"') && typedIn(line)) ?? "");

function recordOf(transcript: string, promptId: string, word: string) {
  const records = lastLines(transcript)
    .filter((line) => line.includes(promptId) && line.toLowerCase().includes(word))
    .map(parseObject);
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
