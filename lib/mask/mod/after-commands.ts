// A command can leave a secret file in any folder, and only a search of the project finds it. That search runs while the
// model thinks, or at once for an output that may show such a secret.
import type { Client } from "../../mod/client.ts";
import { type Knowledge, surveyInBackground } from "./knowledge.ts";

/** Longer than the gaps between the calls of one reply, and shorter than any model takes to answer. */
const IDLE_MS = 100;
/** Looking through more would take longer than the search. */
const LONGEST_TEXT = 100_000;

/** A line of a dotenv file, or a label and then a value with a digit. */
const SETTING = [
  /(?<!\w)\.env\b|(?:^|[\s:-])[A-Z][A-Z\d_]{2,60} ?= ?["']?[^\s"']{8}/,
  /(?:token|secret|key|pass)\w{0,40}["']? ?[:=] ?["']?(?=[^\s"'(]{0,100}\d)[^\s"'(]{8}/i,
];
const WORD = /[\w!@#$%^&*+?~-]{8,}/g;

export const showsSetting = (text: string): boolean => SETTING.some((shape) => shape.test(text));

/** With a digit, a sign, or a capital inside it. */
const mayBePassword = (word: string): boolean => /[\d!@#$%^&*+?~]|[a-z][A-Z]/.test(word);

function mayShowSecret(text: string): boolean {
  if (text.length > LONGEST_TEXT || showsSetting(text)) return true;
  return text.match(WORD)?.some(mayBePassword) ?? false;
}

function surveyWhenIdle($: Client, knowledge: Knowledge): void {
  const leftMs = knowledge.lastOutputAt + IDLE_MS - Date.now();
  if (leftMs <= 0) surveyInBackground($, knowledge);
  else $.clock.after(leftMs, () => knowledge.needsSurvey && surveyWhenIdle($, knowledge));
}

export function noteCommand($: Client, knowledge: Knowledge): void {
  if (knowledge.needsSurvey) return;
  knowledge.needsSurvey = true;
  knowledge.lastOutputAt = Date.now();
  surveyWhenIdle($, knowledge);
}

/** Await it before masking `text`. */
export async function catchUpFor($: Client, knowledge: Knowledge, text: string): Promise<void> {
  knowledge.lastOutputAt = Date.now();
  if (knowledge.needsSurvey && mayShowSecret(text)) surveyInBackground($, knowledge);
  await knowledge.background;
}
