// Turns text into the terms by which it is found, so that "truncatePrompts" meets "truncating a prompt".

import { stem } from "../deps/stemmer.ts";
import { isAscii } from "../text/words.ts";
import { FILLER, SAME_WORDS } from "./english.ts";

/** What words and identifiers are made of. Any character beyond ASCII is let in too, and sorted out by `wordsOf`. */
const IS_IN_CHUNK = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));
/** These scripts put no spaces between words, so each of their characters is a term. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const ACCENTS = /[\u0300-\u036f]/g;
const inAnyScript = () => ({
  word: /[\p{L}\p{N}\p{M}]+(?:[-_][\p{L}\p{N}\p{M}]+)*/gu,
  caseChange: /([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}(?!s\b)\p{Ll})/gu,
});
/** The same, without the millisecond that Unicode's classes take to compile. */
const IN_ASCII = {
  word: /[A-Za-z\d]+(?:[-_][A-Za-z\d]+)*/g,
  caseChange: /([a-z\d])([A-Z])|([A-Z])([A-Z](?!s\b)[a-z])/g,
};
const PLAIN_WORD = /^[A-Za-z\d][a-z\d]{0,30}$/;
const LONGEST_WORD = 64;
const SLOTS = 1 << 17;
const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

const FILED_UNDER = new Map(
  SAME_WORDS.flatMap((group) => group.map((word) => stem(word)).map((root, _, roots) => [root, roots[0] ?? root])),
);

/** The term of one word in lower case. */
export function termOf(word: string): string {
  const root = stem(word);
  return FILED_UNDER.get(root) ?? root;
}

const withoutAccents = (text: string): string => text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");

/** The parts of each word or identifier, in lower case. */
export function wordsOf(text: string): string[][] {
  const isPlain = isAscii(text);
  const { word, caseChange } = isPlain ? IN_ASCII : inAnyScript();
  const spaced = isPlain ? text : withoutAccents(text).replace(UNSPACED, " $& ");
  return (spaced.match(word) ?? []).map((each) => each.replace(caseChange, "$1$3-$2$4").toLowerCase().split(/[-_]/));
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

// The terms of recent chunks. Two independent hashes stand for a chunk, so that a known word is never cut out of its
// text or compared: one picks the slot, and the other shows whose it is.
const rememberedTerms = new Array<string>(SLOTS).fill("");
const rememberedMarks = new Int32Array(SLOTS);

/** The terms in their order, each with a space before and after it. */
export function termsOf(text: string): string {
  let all = "";
  let start = 0;
  let hash = 0;
  let mark = FNV_BASIS;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= IS_IN_CHUNK.length || IS_IN_CHUNK[code]) {
      hash = (Math.imul(hash, 31) + code) | 0;
      mark = Math.imul(mark ^ code, FNV_PRIME);
      continue;
    }
    if (at > start) {
      const slot = hash & (SLOTS - 1);
      if (rememberedMarks[slot] !== mark) rememberedTerms[slot] = termsOfChunk(text.slice(start, at));
      rememberedMarks[slot] = mark;
      all += rememberedTerms[slot];
    }
    start = at + 1;
    hash = 0;
    mark = FNV_BASIS;
  }
  return `${all} `;
}
