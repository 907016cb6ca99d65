// What was typed, as the terms to look for.
import { ABOUT_THE_CONVERSATION, FILLER, VAGUE } from "./english.ts";
import { termOf, wordsOf } from "./terms.ts";

const MOST_WORDS = 100;
const SHORTEST_HALF = 3;
const LONGEST_SPLIT = 24;

export interface Query {
  /** One term for each word, in the order typed. */
  terms: string[];
  /** Every spelling that counts, with the positions in `terms` that it counts for. */
  spellings: Map<string, number[]>;
  pattern: RegExp;
  /** The words and identifiers that say what is sought. One is present if all terms of one of its `forms` are. */
  telling: { word: string; forms: number[][] }[];
}

/** Where a query's term stands in a text of terms. */
export interface Match {
  at: number;
  term: number;
}

/** "lockfile" as "lock file". */
function splitsOf(word: string): string[] {
  const count = word.length > LONGEST_SPLIT ? 0 : word.length - 2 * SHORTEST_HALF + 1;
  return Array.from({ length: count }, (_, index) => index + SHORTEST_HALF).map(
    (cut) => `${termOf(word.slice(0, cut))} ${termOf(word.slice(cut))}`,
  );
}

/** The same query, in which `spelling` also counts for these terms. */
export function withSpellings(
  { terms, spellings, telling }: Omit<Query, "pattern">,
  more: [string, number[]][],
): Query {
  const all = new Map([...more, ...spellings]);
  // Terms hold only letters and digits, so they need no escaping. The longest spelling is tried first.
  const choices = [...all.keys()].sort((a, b) => b.length - a.length).join("|");
  return { terms, telling, spellings: all, pattern: new RegExp(` (?:${choices})(?= )`, "g") };
}

export function parseQuery(typed: string): Query {
  const topic = typed.replace(ABOUT_THE_CONVERSATION, " ");
  const hasTopic = wordsOf(topic)
    .flat()
    .some((word) => !FILLER.has(word));
  const identifiers = wordsOf(hasTopic ? topic : typed);
  const parts = identifiers.flat();
  if (parts.length > MOST_WORDS) throw new Error(`A search takes at most ${MOST_WORDS} words.`);
  const wholes = identifiers.filter(({ length }) => length > 1).map((each) => each.join(""));
  const words = [...parts, ...wholes].filter((word) => !FILLER.has(word));
  const terms = [...new Set(words.map(termOf))];
  if (terms.length === 0) throw new Error(`"${typed}" has no word that could tell conversations apart.`);

  const positions = (some: string[]) => some.map((word) => terms.indexOf(termOf(word))).filter((at) => at >= 0);
  const joined = parts.slice(1).map((word, at): [string, number[]] => {
    const pair = [parts[at] ?? "", word];
    return [termOf(pair.join("")), pair.every((each) => each.length > 1) ? positions(pair) : []];
  });
  const split = parts.flatMap((word) =>
    splitsOf(word)
      .filter((halves) => !halves.split(" ").some((half) => terms.includes(half)))
      .map((halves): [string, number[]] => [halves, positions([word])]),
  );
  const spellings = new Map(terms.map((term, at) => [term, [at]]));
  const vague = VAGUE.map(termOf);
  const sought = identifiers
    .map((each) => ({ word: each.join(""), forms: [positions(each), positions([each.join("")])] }))
    .filter(({ word }) => !FILLER.has(word));
  const specific = sought.filter(({ word }) => !vague.includes(termOf(word)));
  return withSpellings({ terms, spellings, telling: specific.length > 0 ? specific : sought }, [...joined, ...split]);
}

export function matchesIn(text: string, { pattern, spellings }: Query): Match[] {
  const matches: Match[] = [];
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    for (const term of spellings.get(found[0].slice(1)) ?? []) matches.push({ at: found.index, term });
  }
  return matches;
}

/** The telling words that a text lacks, given how often it has each term. */
export function missingWords({ telling }: Query, counts: number[]): string[] {
  const isPresent = (form: number[]) => form.length > 0 && form.every((term) => counts[term]);
  return telling.filter(({ forms }) => !forms.some(isPresent)).map(({ word }) => word);
}
