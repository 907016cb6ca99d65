import { redact } from "../secrets/redact.ts";
import { plainText } from "../text/plain.ts";
import { clipMiddle } from "../text/shorten.ts";
import { termsOf } from "./terms.ts";

/** `mark` opens a passage's line of terms. `weight` is what a word counts there: people recall their own best. */
export const KINDS = {
  title: { mark: "T", weight: 3 },
  user: { mark: "U", weight: 3 },
  notes: { mark: "N", weight: 1.5 },
  /** A prompt too long to have been typed, or a plan that the user accepted. */
  pasted: { mark: "P", weight: 1 },
  claude: { mark: "C", weight: 1 },
  plan: { mark: "L", weight: 0.5 },
  file: { mark: "F", weight: 0.5 },
  command: { mark: "X", weight: 0.5 },
} as const;

export type Kind = keyof typeof KINDS;

/** One prompt, reply, note, path or command, redacted. */
export type Passage = [kind: Kind, text: string];

const LONGEST_TYPED = 1500;
const LONGEST_COMMAND = 1000;
const LONGEST_TEXT = 100_000;

export function passageOf(kind: Kind, raw: string): Passage {
  const text = clipMiddle(redact(plainText(raw)).trim(), kind === "command" ? LONGEST_COMMAND : LONGEST_TEXT);
  return [kind === "user" && text.length > LONGEST_TYPED ? "pasted" : kind, text];
}

/** One line for each passage: its kind's mark, then its terms. This is all that a search has to scan. */
export function termLines(passages: Passage[], known?: Map<Passage, string | undefined>): string {
  const lineOf = ([kind, text]: Passage) => KINDS[kind].mark + termsOf(text);
  return passages.map((passage) => `${known?.get(passage) ?? lineOf(passage)}\n`).join("");
}
