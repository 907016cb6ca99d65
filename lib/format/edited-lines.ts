const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** For each line of `edited`, whether it may be one that the edit left. Between two changes, any old line counts. */
function keptLines(earlier: string[], edited: string[]): boolean[] {
  const shorter = Math.min(earlier.length, edited.length);
  let start = 0;
  while (start < shorter && earlier[start] === edited[start]) start++;
  let end = 0;
  while (end < shorter - start && earlier.at(-1 - end) === edited.at(-1 - end)) end++;
  const between = new Set(earlier.slice(start, earlier.length - end));
  return edited.map((line, at) => at < start || at >= edited.length - end || between.has(line));
}

/** Whether `formatted` differs from `edited` only in lines that the edit wrote. In doubt, no. */
export function changesOnlyEditedLines(earlier: string, edited: string, formatted: string): boolean {
  const lines = linesOf(edited);
  const isKept = keptLines(linesOf(earlier), lines);
  // The text that must survive, in pieces. The first and last are empty where the edit reaches that end.
  const pieces = [""];
  for (const [at, line] of lines.entries()) {
    if (isKept[at]) pieces[pieces.length - 1] += line;
    else if (at === 0 || isKept[at - 1]) pieces.push("");
  }
  const [first = "", ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return formatted === edited || !edited;

  // With a line end before each piece, a match starts at a line's start.
  const text = `\n${formatted}`;
  let position = first.length;
  for (const piece of middle) {
    const found = text.indexOf(`\n${piece}`, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  const endsRight = !last || (text.endsWith(`\n${last}`) && formatted.length - last.length >= position);
  return formatted.startsWith(first) && endsRight;
}

const LONGEST_WRITTEN_LINE = 500;

/** Such a line holds far more than the edit, so it does not count as Claude's own. */
export function staysMinified(earlier: string, edited: string): boolean {
  const isMinified = (lines: string[]) => lines.length === 1 || lines.some((it) => it.length > LONGEST_WRITTEN_LINE);
  return [earlier, edited].every((text) => isMinified(linesOf(text.trim())));
}
