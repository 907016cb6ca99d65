// Recent prompts, from the end of a transcript.

import { asObject, parseObject } from "../text/json.ts";
import { textBlocks } from "./results.ts";
import { awaitUserRecord, lastLines } from "./tail.ts";
import { typedText } from "./user-text.ts";

function typedIn(line: string): string {
  const { type, message, isMeta, isCompactSummary } = parseObject(line) ?? {};
  if (type !== "user" || isMeta || isCompactSummary) return "";
  return textBlocks(asObject(message).content).map(typedText).join("\n").trim();
}

export const lastTypedPrompt = (transcript: string): string =>
  typedIn(lastLines(transcript).findLast((line) => line.includes('"type":"user"') && typedIn(line)) ?? "");

/** For a prompt that holds `word`. To a hook, one that Claude has scheduled looks like any other. */
export async function wasMadeByClient(
  transcript: string,
  promptId: string | undefined,
  word: string,
): Promise<boolean> {
  if (!promptId) return false;
  const mayBe = (line: string) => line.includes(promptId) && line.toLowerCase().includes(word);
  const record = await awaitUserRecord(transcript, mayBe, (each) => each.promptId === promptId);
  const origin = asObject(record?.origin).kind ?? "human";
  return record?.promptSource === "system" || origin !== "human";
}
