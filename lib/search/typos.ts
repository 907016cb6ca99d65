// A word that no conversation has may be mistyped or cut short.

const SHORTEST = 5;
const LONGEST = 30;

/** Patterns for the terms that start with this one, or are one slip of the finger away. */
function neighboursOf(term: string): string[] {
  const slips = Array.from(term, (letter, at) => {
    const [before, after] = [term.slice(0, at), term.slice(at + 1)];
    const swapped = before + after.slice(0, 1) + letter + after.slice(1);
    return [`${before}[a-z]?${after}`, `${before}[a-z]${letter}${after}`, swapped];
  });
  // People seldom get the first letter wrong, and keeping it makes the scan quick.
  return [`${term}[a-z]+`, ...slips.slice(1).flat()];
}

/** The term that was most likely meant: of those that are close, the one that most of the texts have. */
export function likelyMeant(term: string, texts: string[]): string | undefined {
  if (term.length < SHORTEST || term.length > LONGEST || !/^[a-z]+$/.test(term)) return undefined;
  const endings = neighboursOf(term).map((pattern) => pattern.slice(1));
  const pattern = new RegExp(` ${term[0]}(?:${endings.join("|")})(?= )`, "g");
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (const close of new Set(text.match(pattern))) counts.set(close, (counts.get(close) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0].trim();
}
