import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
import { redact } from "./redact.ts";

/** Far enough past any limit that a secret which starts before it is seen whole. */
const EXAMINED = 10_000;
const REORDERS_TEXT = /[\u202a-\u202e\u2066-\u2069]/g;

/** One line with no secret and no control character. */
export function shortText(text: string, limit: number): string {
  const plain = plainText(text.trimStart().slice(0, EXAMINED)).replace(REORDERS_TEXT, "");
  return clip(oneLine(redact(plain)), limit);
}
