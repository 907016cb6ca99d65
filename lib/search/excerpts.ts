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

const termsIn = (terms: string, { query }: Ranking): number[] => matchesIn(terms, query).map(({ term }) => term);

const worthOf = (terms: number[], worth: number[]): number =>
  worth.reduce((sum, value, term) => (terms.includes(term) ? sum + value : sum), 0);

/** Each sentence or line. One that is longer than `most` is cut between words. */
function sentencesOf(text: string, most: number): string[] {
  const [whole, cut] = [String.raw`\S.{0,${most}}?(?:[.!?](?=\s)|$)`, String.raw`\S.{0,${most}}\S{0,${most - 1}}`];
  return text.match(new RegExp(`${whole}|${cut}`, "gmu")) ?? [];
}

interface Piece {
  text: string;
  /** The query's term at each match. */
  terms: number[];
}

/** Pieces of about `length` characters, from each line or sentence that matches. */
function piecesOf(passage: Piece, length: number, ranking: Ranking): Piece[] {
  if (passage.text.length <= length) return [passage];
  const sentences = sentencesOf(passage.text, Math.floor(length / 2));
  const pieces: Piece[] = [];
  // Stemming is slow, so the sentences after the last match are spared it.
  let matchesLeft = passage.terms.length;
  for (let at = 0; at < sentences.length && matchesLeft > 0; at++) {
    let text = sentences[at] ?? "";
    let terms = termsOf(text);
    if (termsIn(terms, ranking).length === 0) continue;
    while (text.length + (sentences[at + 1]?.length ?? length) < length) {
      const next = sentences[++at] ?? "";
      text += ` ${next}`;
      terms += termsOf(next).slice(1);
    }
    const found = termsIn(terms, ranking);
    matchesLeft -= found.length;
    pieces.push({ text, terms: found });
  }
  return pieces;
}

/** The passages that have any of the query's terms, from one scan of their lines. */
function matchingPassages(passages: Passage[], lines: string, { query }: Ranking): (Piece & { from: Kind })[] {
  const found = new Map<number, number[]>();
  let [line, lineEnd] = [0, lines.indexOf("\n")];
  for (const { at, term } of matchesIn(lines, query)) {
    for (; at > lineEnd && lineEnd >= 0; line++) lineEnd = lines.indexOf("\n", lineEnd + 1);
    if (!found.has(line)) found.set(line, []);
    found.get(line)?.push(term);
  }
  return Array.from(found).flatMap(([index, terms]) => {
    const [from, text = ""] = passages[index] ?? [];
    return from && from !== "title" ? [{ from, text, terms }] : [];
  });
}

/** Each excerpt is the one that adds most to those before it. `lines` are the passages' terms. */
export function excerptsOf(passages: Passage[], lines: string, ranking: Ranking, size: ExcerptSize): Excerpt[] {
  const candidates = matchingPassages(passages, lines, ranking)
    .sort((a, b) => worthOf(b.terms, ranking.worth) - worthOf(a.terms, ranking.worth))
    .slice(0, 4 * size.count)
    .flatMap((passage) => piecesOf(passage, size.length, ranking).map((piece) => ({ ...piece, from: passage.from })));

  const worth = [...ranking.worth];
  // The kind only tips the scale between pieces that match about as well.
  const merit = (piece: (typeof candidates)[number]) => worthOf(piece.terms, worth) * KINDS[piece.from].weight ** 0.25;
  const chosen = new Map<string, Kind>();
  while (chosen.size < size.count) {
    const best = candidates.sort((a, b) => merit(b) - merit(a)).shift();
    if (!best) break;
    chosen.set(shortText(best.text, size.length), best.from);
    for (const term of new Set(best.terms)) worth[term] = (worth[term] ?? 0) * REPEAT_WORTH;
  }
  return Array.from(chosen, ([text, from]) => ({ from, text }));
}
