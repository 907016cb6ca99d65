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

function breaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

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
