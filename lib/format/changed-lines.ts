/** The greatest length up to `most` for which `agree` holds. Comparing slices is far quicker than a loop over units. */
function longest(most: number, agree: (from: number, to: number) => boolean): number {
  let [known, limit] = [0, most];
  while (known < limit) {
    const middle = Math.ceil((known + limit) / 2);
    if (agree(known, middle)) known = middle;
    else limit = middle - 1;
  }
  return known;
}

const breaksIn = (text: string): number => text.split("\n").length - 1;

/** "line 3" or "lines 3-9": the span of `after` outside of which the two texts are the same. */
export function changedLines(before: string, after: string): string {
  const shorter = Math.min(before.length, after.length);
  const start = longest(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const ending = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  const kept = longest(shorter - start, (from, to) => ending(before, from, to) === ending(after, from, to));
  const first = breaksIn(after.slice(0, Math.min(start, after.length - 1))) + 1;
  const last = first + breaksIn(after.slice(start, Math.min(after.length - kept, after.length - 1)));
  return last > first ? `lines ${first}-${last}` : `line ${first}`;
}
