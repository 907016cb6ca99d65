// Whether the user has really said `baton:allow`.
import { sleep } from "../system/deadline.ts";
import { fileInfo, readBytes } from "../system/read-files.ts";
import { asObject, parseObject } from "../text/json.ts";

export const ALLOW = "baton:allow";

const WORD = /(?<![\w/:-])baton:allow(?![\w-])(?: (\d{1,2})\b)?/;
/** In Baton's own messages, which get pasted. */
const OWN_PHRASES = /put \W?baton:allow\W? in your next prompt|add \W?baton:allow\W? to it|as in baton:allow \d/g;
const REFUSES = /\b(?:not|never|without|cannot|no baton:allow)\b|n['’]t\b/;
/** How much of a transcript's end is searched for a prompt, and how long the client may take to write it there. */
const TAIL = 8 << 20;
const LAG_MS = 300;

/**
 * Undefined unless the text says it. Quoting the word, asking about it and refusing it do not count. `choice` is
 * the number after it.
 */
export function consentIn(typed: string): { choice?: number } | undefined {
  if (!/baton:allow/i.test(typed)) return undefined;
  const own = typed
    .toLowerCase()
    .replace(/```.*?(?:```|$)/gs, "")
    .replace(/^[ \t]*>.*/gm, "")
    .replace(/^[ \t]*`(baton:allow[ \d]*)`/gm, "$1");
  const isPasted = own.replace(/[\s│]+/g, " ").search(OWN_PHRASES) >= 0;
  const sentences = (isPasted ? own.replace(/[\s│]+/g, " ").replace(OWN_PHRASES, "") : own).split(/(?<=[.!?])\s|\n/);
  for (const sentence of sentences.filter((each) => each.includes(ALLOW) && !each.trimEnd().endsWith("?"))) {
    const clause = sentence
      .replace(/`[^`]*`|"[^"]*"/g, "")
      .split(/[,;]/)
      .find((each) => WORD.test(each));
    const said = WORD.exec(clause ?? "");
    if (said && !REFUSES.test(said.input.slice(0, said.index + ALLOW.length)))
      return { choice: Number(said[1]) || undefined };
  }
  return undefined;
}

function recordOf(transcript: string, promptId: string) {
  const size = fileInfo(transcript)?.size ?? 0;
  const lines = new TextDecoder().decode(readBytes(transcript, size - TAIL, size)).split("\n");
  const records = lines.filter((line) => line.includes(promptId) && /baton:allow/i.test(line)).map(parseObject);
  return records.find((record) => record?.type === "user" && record.promptId === promptId);
}

/** A prompt that Claude has scheduled looks like any other to a hook. Only the transcript tells them apart. */
export async function wasMadeByClient(transcript: string, promptId: string | undefined): Promise<boolean> {
  if (!promptId || !fileInfo(transcript)?.size) return false;
  if (!recordOf(transcript, promptId)) await sleep(LAG_MS);
  const record = recordOf(transcript, promptId);
  const origin = asObject(record?.origin).kind ?? "human";
  return record?.promptSource === "system" || origin !== "human";
}
