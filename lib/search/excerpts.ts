// The lines of a conversation that show why it was found.
import { shortText } from "../secrets/short-text.ts";
import { KINDS, type Kind, type Passage } from "./passage.ts";
import { matchesIn } from "./query.ts";
import type { Ranking } from "./rank.ts";
import { termsOf } from "./terms.ts";

export interface Excerpt {
  from: Kind;
  text: string;
}

export interface ExcerptSize {
  count: number;
  length: number;
}

/** How much of its worth a term keeps once an excerpt has shown it. */
const REPEAT_WORTH = 0.3;

const termsIn = (terms: string, { query }: Ranking): number[] => [
  ...new Set(matchesIn(terms, query).map(({ term }) => term)),
];
const worthOf = (terms: number[], worth: number[]): number => terms.reduce((sum, term) => sum + (worth[term] ?? 0), 0);

/** Each sentence or line. One that is longer than `most` is cut between words. */
function sentencesOf(text: string, most: number): string[] {
  const [whole, cut] = [String.raw`\S.{0,${most}}?(?:[.!?](?=\s)|$)`, String.raw`\S.{0,${most}}\S{0,${most - 1}}`];
  return text.match(new RegExp(`${whole}|${cut}`, "gmu")) ?? [];
}

/** Pieces of about `length` characters, from each line or sentence that matches. */
function piecesOf(text: string, length: number, ranking: Ranking): string[] {
  if (text.length <= length) return [text];
  const sentences = sentencesOf(text, Math.floor(length / 2));
  const pieces: string[] = [];
  for (let at = 0; at < sentences.length; at++) {
    let piece = sentences[at] ?? "";
    if (termsIn(termsOf(piece), ranking).length === 0) continue;
    while (piece.length + (sentences[at + 1]?.length ?? length) < length) piece += ` ${sentences[++at]}`;
    pieces.push(piece);
  }
  return pieces;
}

/** Each excerpt is the one that adds most to those before it. `lines` are the passages' terms. */
export function excerptsOf(passages: Passage[], lines: string, ranking: Ranking, size: ExcerptSize): Excerpt[] {
  const terms = lines.split("\n");
  const candidates = passages
    .map(([from, text], at) => ({ from, text, worth: worthOf(termsIn(terms[at] ?? "", ranking), ranking.worth) }))
    .filter(({ from, worth }) => worth > 0 && from !== "title")
    .sort((a, b) => b.worth - a.worth)
    .slice(0, 4 * size.count)
    .flatMap(({ from, text }) => piecesOf(text, size.length, ranking).map((piece) => ({ from, text: piece })))
    .map((piece) => ({ ...piece, terms: termsIn(termsOf(piece.text), ranking) }));

  const worth = [...ranking.worth];
  // The kind only tips the scale between pieces that match about as well.
  const merit = (piece: (typeof candidates)[number]) => worthOf(piece.terms, worth) * KINDS[piece.from].weight ** 0.25;
  const chosen = new Map<string, Kind>();
  while (chosen.size < size.count) {
    const best = candidates.sort((a, b) => merit(b) - merit(a)).shift();
    if (!best) break;
    chosen.set(shortText(best.text, size.length), best.from);
    for (const term of best.terms) worth[term] = (worth[term] ?? 0) * REPEAT_WORTH;
  }
  return Array.from(chosen, ([text, from]) => ({ from, text }));
}
