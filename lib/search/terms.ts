// Turns text into the terms by which it is found, so that "truncatePrompts" meets "truncating a prompt".
import { stem } from "../deps/stemmer.ts";
import { FILLER, SAME_WORDS } from "./english.ts";

/** A word, or an identifier of several. Any character beyond ASCII is let in here and sorted out later, for speed. */
const CHUNK = /[A-Za-z0-9\u00aa-\uffff]+(?:[-_][A-Za-z0-9\u00aa-\uffff]+)*/g;
/** These scripts put no spaces between words, so each of their characters is a term. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const ACCENTS = /[\u0300-\u036f]/g;
const CASE_CHANGE = /([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}(?!s\b)\p{Ll})/gu;
const LONGEST_WORD = 64;
const MOST_REMEMBERED = 200_000;

const FILED_UNDER = new Map(SAME_WORDS.flatMap((group) => group.map((word) => [stem(word), stem(group[0] ?? word)])));

/** The term of one word in lower case. */
export function termOf(word: string): string {
  const root = stem(word);
  return FILED_UNDER.get(root) ?? root;
}

const withoutAccents = (text: string): string => text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");

/** The parts of each word or identifier, in lower case. */
export function wordsOf(text: string): string[][] {
  const spaced = /[^ -~]/.test(text) ? withoutAccents(text).replace(UNSPACED, " $& ") : text;
  return (spaced.match(/[\p{L}\p{N}\p{M}]+(?:[-_][\p{L}\p{N}\p{M}]+)*/gu) ?? []).map((word) =>
    word.replace(CASE_CHANGE, "$1$3-$2$4").toLowerCase().split(/[-_]/),
  );
}

/** An identifier is found by each of its parts, and as one word. */
function termsOfChunk(chunk: string): string {
  return wordsOf(chunk)
    .flatMap((parts) => (parts.length > 1 ? [...parts, parts.join("")] : parts))
    .filter((word) => word.length <= LONGEST_WORD && !FILLER.has(word))
    .map((word) => ` ${termOf(word)}`)
    .join("");
}

const remembered = new Map<string, string>();

/** The terms in their order, each with a space before and after it. */
export function termsOf(text: string): string {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  let all = "";
  for (const chunk of text.match(CHUNK) ?? []) {
    let terms = remembered.get(chunk);
    if (terms === undefined) {
      terms = termsOfChunk(chunk);
      remembered.set(chunk, terms);
    }
    all += terms;
  }
  return `${all} `;
}
