// Finds the start or the end of a known secret that has been cut short, as test runners, tables and `head -c` do.
import type { Span } from "./spans.ts";

const SHORTEST_PIECE = 6;
/** How many random characters rule out chance, beside an ellipsis and with no sign of a cut. */
const [ENOUGH_AT_ELLIPSIS, ENOUGH_ALONE] = [8, 12];

/** What the client leaves where it has cut the middle out of a long output. */
const CLIENTS_CUT = /\s{0,2}\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.\s{0,2}/g;
/** What programs put in the place of the rest: `...`, `[…]`, `***`, or unittest's `[12 chars]`. */
const ELLIPSIS = / ?[[(<]?(?:\.{3}|…)[\])>]? ?|\[\d+ chars\]|\*{3,}/g;

/** What all secrets of a kind start with. Documentation and templates show it too. */
const COMMON_STARTS = [
  /^eyJ[\w-]*\.[\w-]*\./, // A JSON Web Token, up to its signature.
  /^(?:MI[GHI]|MC4C|MHcC|b3BlbnNzaC1|LS0tLS1|eyJ|ewo).{0,60}/, // A key, a certificate or JSON, in base64.
  /^(?:AIzaSy|A[KS]IA|IQoJb3JpZ2luX2Vj|pypi-AgEIcHlwaS5vcmc|pat\w{14}\.)/, // Google, AWS, PyPI and Airtable.
  /^(?:pbkdf2_\w+\$\d+|\$argon2\w+\$v=\d+\$[\w=,]+|\$2[aby]\$\d\d)\$/, // The parameters of a password's hash.
  /^\??s[vp]=.*sig=/, // Azure's shared access signature, up to the signature.
  /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?::|%3A)/i, // The id before a secret.
  /^(?:(?:[A-Za-z]{1,12}\d{0,3}|\d+)[-_.:/]+)+/, // As in `sk-ant-api03-`.
];
const COUNTING = /012345|123456|abcdef/i;

interface Piece extends Span {
  /** Its text, less what the secret has in common with others of its kind. */
  distinct: string;
}

const commonLength = (value: string): number =>
  Math.max(...COMMON_STARTS.map((pattern) => pattern.exec(value)?.[0].length ?? 0));

function positionsOf(part: string, text: string): number[] {
  const positions: number[] = [];
  // Padding, such as a row of zeros, is everywhere.
  if (new Set(part).size < 3) return positions;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) positions.push(at);
  return positions;
}

/** Each piece that is found holds one of these. */
export const endsToFind = (value: string): string[] => [value.slice(0, SHORTEST_PIECE), value.slice(-SHORTEST_PIECE)];

function startsOf(text: string, value: string, name: string): Piece[] {
  return positionsOf(value.slice(0, SHORTEST_PIECE), text).flatMap((start) => {
    if (text.startsWith(value, start)) return [];
    let length = SHORTEST_PIECE;
    while (text[start + length] === value[length] && !text.startsWith("...", start + length)) length++;
    return { start, end: start + length, name, distinct: value.slice(commonLength(value), length) };
  });
}

function endsOf(text: string, value: string, name: string): Piece[] {
  return positionsOf(value.slice(-SHORTEST_PIECE), text).flatMap((at) => {
    const end = at + SHORTEST_PIECE;
    if (text.endsWith(value, end)) return [];
    let length = SHORTEST_PIECE;
    while (text[end - length - 1] === value.at(-length - 1) && !text.endsWith("...", end - length)) length++;
    const distinct = value.slice(Math.max(commonLength(value), value.length - length));
    return { start: end - length, end, name, distinct };
  });
}

/** People make passwords of names and years, which ordinary text holds too. */
function isRandom(piece: string, leastLength: number): boolean {
  const words = piece.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}|\d{4,}/g)?.filter((word) => /[aeiouy\d]/i.test(word)) ?? [];
  return piece.length >= leastLength && words.join("").length < piece.length * 0.7 && !COUNTING.test(piece);
}

/** Where each such mark ends, by where it starts. */
const marksIn = (text: string, mark: RegExp): Map<number, number> =>
  new Map(Array.from(text.matchAll(mark), ({ index, 0: found }) => [index, index + found.length]));

/** The client can cut anything, so any piece beside its mark counts. */
export function findCutByClient(text: string, value: string, name: string): Span[] {
  const cuts = marksIn(text, CLIENTS_CUT);
  const cutEnds = new Set(cuts.values());
  return [
    ...startsOf(text, value, name).filter(({ end }) => cuts.has(end)),
    ...endsOf(text, value, name).filter(({ start }) => cutEnds.has(start)),
  ];
}

export function findCutByProgram(text: string, value: string, name: string): Span[] {
  const [starts, ends] = [startsOf(text, value, name), endsOf(text, value, name)];
  if (starts.length + ends.length === 0) return [];
  const ellipses = marksIn(text, ELLIPSIS);
  const ellipsisEnds = new Set(ellipses.values());
  const endAt = new Map(ends.map((piece) => [piece.start, piece]));
  // Both ends around one ellipsis are the secret, even if they are words.
  const pairs = starts.flatMap((piece) => {
    const other = endAt.get(ellipses.get(piece.end) ?? -1);
    return other ? [piece, other] : [];
  });
  const isTelling = ({ distinct }: Piece, isAtEllipsis: boolean) =>
    isRandom(distinct, isAtEllipsis ? ENOUGH_AT_ELLIPSIS : ENOUGH_ALONE);
  return [
    ...pairs,
    ...starts.filter((piece) => isTelling(piece, ellipses.has(piece.end))),
    ...ends.filter((piece) => isTelling(piece, ellipsisEnds.has(piece.start))),
  ];
}
