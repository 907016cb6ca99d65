// People remember a conversation by its topic or by one episode in it. So its score adds BM25 over all of it, BM25
// over its best stretch, and BM25 over each two neighbouring words of the query that stand together in it.
import { KINDS } from "./passage.ts";
import { type Match, matchesIn, type Query, withSpellings } from "./query.ts";
import { likelyMeant } from "./typos.ts";

// BM25's k1 and b. The first is at the top of its usual range, because the kinds' weights raise the counts.
const SATURATION = 2;
const LENGTH_PENALTY = 0.75;
/** In characters of terms: about one prompt with its reply, and about three words. */
const STRETCH = 400;
const TOGETHER = 24;
const PAIR_WEIGHT = 0.7;
/** A word that was guessed at counts for less. */
const GUESS_WEIGHT = 0.5;

const WEIGHT_BY_MARK = new Map<string | undefined, number>(
  Object.values(KINDS).map((kind) => [kind.mark, kind.weight]),
);

type Weighted = Match & { weight: number };

export interface Ranking {
  /** For each text, in the order given. 0 where nothing matches. */
  scores: number[];
  /** For each text, the weighted count of each term. */
  counts: number[][];
  /** The query with its typos mended, and what each of its terms is worth. */
  query: Query;
  worth: number[];
}

function weightedMatches(lines: string, query: Query): Weighted[] {
  let [lineEnd, weight] = [-1, 1];
  return matchesIn(lines, query).map(({ at, term }) => {
    if (at > lineEnd) {
      weight = WEIGHT_BY_MARK.get(lines[lines.lastIndexOf("\n", at) + 1]) ?? 1;
      lineEnd = lines.indexOf("\n", at);
    }
    return { at, term, weight };
  });
}

/** How often each term occurs, and how often each stands near the next one of the query. */
function countsOf(matches: Weighted[], size: number): { terms: number[]; pairs: number[] } {
  const [terms, pairs] = [Array<number>(size).fill(0), Array<number>(size).fill(0)];
  const lastAt = Array<number>(size).fill(-Infinity);
  for (const { at, term, weight } of matches) {
    terms[term] = (terms[term] ?? 0) + weight;
    for (const other of [term - 1, term + 1]) {
      const pair = Math.min(term, other);
      if (at - (lastAt[other] ?? -Infinity) <= TOGETHER) pairs[pair] = (pairs[pair] ?? 0) + weight;
    }
    lastAt[term] = at;
  }
  return { terms, pairs };
}

/** BM25's inverse document frequency of each column. */
function rarities(rows: number[][], size: number): number[] {
  return Array.from({ length: size }, (_, column) => {
    const holders = rows.filter((row) => row[column]).length;
    return Math.log(1 + (rows.length - holders + 0.5) / (holders + 0.5));
  });
}

function bm25(counts: number[], worth: number[], relativeLength = 1): number {
  const half = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  return counts.reduce((sum, count, term) => sum + ((worth[term] ?? 0) * count) / (count + half), 0);
}

function bestStretch(matches: Weighted[], worth: number[]): number {
  const counts = worth.map(() => 0);
  let [best, first] = [0, 0];
  for (const { at, term, weight } of matches) {
    counts[term] = (counts[term] ?? 0) + weight;
    for (let old = matches[first]; old && at - old.at > STRETCH; old = matches[++first]) {
      counts[old.term] = (counts[old.term] ?? 0) - old.weight;
    }
    best = Math.max(best, bm25(counts, worth));
  }
  return best;
}

/** For each term that no text has, the spelling that was likely meant. */
function guessesFor({ terms }: Query, found: Match[][], texts: string[]): [string, number[]][] {
  return terms.flatMap((term, index): [string, number[]][] => {
    const isKnown = found.some((matches) => matches.some((match) => match.term === index));
    const meant = isKnown ? undefined : likelyMeant(term, texts);
    return meant ? [[meant, [index]]] : [];
  });
}

/** Scores each conversation, given as its lines of terms. */
export function rank(texts: string[], typed: Query): Ranking {
  let found = texts.map((text) => weightedMatches(text, typed));
  const guesses = guessesFor(typed, found, texts);
  const query = withSpellings(typed, guesses);
  if (guesses.length > 0) found = texts.map((text) => weightedMatches(text, query));

  const size = query.terms.length;
  const counts = found.map((matches) => countsOf(matches, size));
  const [termRows, pairRows] = [counts.map(({ terms }) => terms), counts.map(({ pairs }) => pairs)];
  const guessed = guesses.flatMap(([, terms]) => terms);
  const worth = rarities(termRows, size).map((rarity, term) => rarity * (guessed.includes(term) ? GUESS_WEIGHT : 1));
  const pairWorth = rarities(pairRows, size).map((rarity) => rarity * PAIR_WEIGHT);
  const usualLength = texts.reduce((sum, { length }) => sum + length, 0) / texts.length;

  const scores = counts.map(({ terms, pairs }, index) => {
    const length = (texts[index]?.length ?? 0) / usualLength;
    return bm25(terms, worth, length) + bestStretch(found[index] ?? [], worth) + bm25(pairs, pairWorth, length);
  });
  return { scores, counts: termRows, query, worth };
}
