// Turns text into the terms by which it is found, so that "truncatePrompts" meets "truncating a prompt".
import { stem } from "../deps/stemmer.ts";
import { FILLER, SAME_WORDS } from "./english.ts";

/** What words and identifiers are made of. Any character beyond ASCII is let in too, and sorted out by `wordsOf`. */
const IS_IN_CHUNK = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));
/** These scripts put no spaces between words, so each of their characters is a term. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const ACCENTS = /[\u0300-\u036f]/g;
const CASE_CHANGE = /([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}(?!s\b)\p{Ll})/gu;
const PLAIN_WORD = /^[A-Za-z\d][a-z\d]{0,30}$/;
const LONGEST_WORD = 64;
const SLOTS = 1 << 17;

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
  if (PLAIN_WORD.test(chunk)) return FILLER.has(chunk.toLowerCase()) ? "" : ` ${termOf(chunk.toLowerCase())}`;
  return wordsOf(chunk)
    .flatMap((parts) => (parts.length > 1 ? [...parts, parts.join("")] : parts))
    .filter((word) => word.length <= LONGEST_WORD && !FILLER.has(word))
    .map((word) => ` ${termOf(word)}`)
    .join("");
}

/** The terms of recent chunks, by the chunk's hash. Unlike a Map, this needs no new string for each word. */
const remembered = new Array<{ chunk: string; terms: string } | undefined>(SLOTS);

function termsBetween(text: string, start: number, end: number, hash: number): string {
  const slot = (hash >>> 0) % SLOTS;
  const known = remembered[slot];
  if (known?.chunk.length === end - start && text.startsWith(known.chunk, start)) return known.terms;
  const chunk = text.slice(start, end);
  const terms = termsOfChunk(chunk);
  remembered[slot] = { chunk, terms };
  return terms;
}

/** The terms in their order, each with a space before and after it. */
export function termsOf(text: string): string {
  let all = "";
  let start = 0;
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= IS_IN_CHUNK.length || IS_IN_CHUNK[code]) {
      hash = (Math.imul(hash, 31) + code) | 0;
      continue;
    }
    if (at > start) all += termsBetween(text, start, at, hash);
    start = at + 1;
    hash = 0;
  }
  return `${all} `;
}
