// A huge line is nearly all one pasted text. Decoding and parsing it whole takes several times its size in memory.

const [QUOTE, BACKSLASH] = [34, 92];
const LONGEST_ESCAPE = "\\u0000".length;

/** The first of the backslashes that end at `at`. It always starts an escape. */
function startOfRun(bytes: Uint8Array, at: number): number {
  let start = at;
  while (bytes[start - 1] === BACKSLASH) start--;
  return start;
}

/** The nearest place up to `at` that is inside neither an escape nor a character. */
function boundaryBefore(bytes: Uint8Array, at: number): number {
  let place = at;
  while (((bytes[place] ?? 0) & 0xc0) === 0x80) place--;
  const from = Math.max(0, place - LONGEST_ESCAPE);
  const backslash = bytes.subarray(from, place).lastIndexOf(BACKSLASH);
  return backslash < 0 ? place : startOfRun(bytes, from + backslash);
}

function nextQuote(bytes: Uint8Array, from: number): number {
  let at = bytes.indexOf(QUOTE, from);
  while (at >= 0 && (at - startOfRun(bytes, at)) % 2 === 1) at = bytes.indexOf(QUOTE, at + 1);
  return at;
}

/** The pieces of a line of JSON that are left when each string keeps about `kept` bytes of either end. */
export function* withoutMiddles(line: Uint8Array, kept: number): Generator<Uint8Array> {
  let from = 0;
  for (let open = nextQuote(line, 0); open >= 0; ) {
    const close = nextQuote(line, open + 1);
    if (close < 0) break;
    if (close - open > 3 * kept) {
      const cut = Math.max(open + 1, boundaryBefore(line, open + kept));
      yield line.subarray(from, cut);
      from = Math.max(cut, boundaryBefore(line, close - kept));
    }
    open = nextQuote(line, close + 1);
  }
  yield line.subarray(from);
}
