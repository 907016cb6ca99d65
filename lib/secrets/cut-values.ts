// Finds the start or the end of a known secret that a program has cut short, as test runners, tables and `head -c` do.
import { looksGenerated } from "./randomness.ts";
import type { Span } from "./spans.ts";

const SHORTEST_PIECE = 6;
/** What the client leaves where it has cut the middle out of a long output. */
const CLIENTS_CUT = String.raw`\s{0,2}\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.\s{0,2}`;
/** With unittest's count of what it left out. */
const ELLIPSIS = String.raw`(?: ?[[(<]?(?:\.{3}|…)[\])>]? ?|\[\d+ chars\]|\*{3,})`;
const LONGEST_MARK = 60;

/** What all secrets of a kind start with. Documentation and templates show it too. */
const COMMON_STARTS = [
  /^eyJ[\w-]*\.[\w-]*\./, // A JSON Web Token, up to its signature.
  /^(?:MI[GHI]|MC4C|MHcC|b3BlbnNzaC1|LS0tLS1|eyJ|ewo).{0,60}/, // A key, a certificate or JSON, in base64.
  /^(?:(?:[A-Za-z]{1,12}\d{0,3}|\d+)[-_.:/]+)+/, // As in `sk-ant-api03-`.
];
const PLAIN_WORDS = /^[A-Z]?[a-z\s._-]*$/;

interface Piece {
  start: number;
  end: number;
  /** Without what the secret has in common with others. */
  particular: string;
  /** The text that follows a start, or that comes before an end. */
  beyond: string;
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

function startsOf(value: string, text: string): Piece[] {
  return positionsOf(value.slice(0, SHORTEST_PIECE), text).flatMap((start) => {
    if (text.startsWith(value, start)) return [];
    let length = SHORTEST_PIECE;
    while (text[start + length] === value[length] && !text.startsWith("...", start + length)) length++;
    const end = start + length;
    const particular = value.slice(commonLength(value), length);
    return { start, end, particular, beyond: text.slice(end, end + LONGEST_MARK) };
  });
}

function endsOf(value: string, text: string): Piece[] {
  return positionsOf(value.slice(-SHORTEST_PIECE), text).flatMap((at) => {
    const end = at + SHORTEST_PIECE;
    if (text.endsWith(value, end)) return [];
    let length = SHORTEST_PIECE;
    while (text[end - length - 1] === value.at(-length - 1) && !text.endsWith("...", end - length)) length++;
    const start = end - length;
    const particular = value.slice(Math.max(commonLength(value), value.length - length));
    return { start, end, particular, beyond: text.slice(Math.max(0, start - LONGEST_MARK), start) };
  });
}

/** Beside an ellipsis a short piece is enough. With no sign of a cut, it must be too long and random for chance. */
function isTelling({ particular, beyond }: Piece, atItsEdge: (mark: string) => string): boolean {
  const isBeside = (mark: string) => new RegExp(atItsEdge(mark)).test(beyond);
  if (isBeside(CLIENTS_CUT) || looksGenerated(particular.replaceAll("-", ""))) return true;
  return particular.length >= SHORTEST_PIECE && !PLAIN_WORDS.test(particular) && isBeside(ELLIPSIS);
}

export function findCutValue(text: string, value: string, name: string): Span[] {
  // The lines of a private key are known one by one, and its first and last are no secret.
  if (value.length <= SHORTEST_PIECE || value.includes("-----BEGIN")) return [];
  const [starts, ends] = [startsOf(value, text), endsOf(value, text)];
  const pieces = [
    ...starts.filter((piece) => isTelling(piece, (mark) => `^${mark}`)),
    ...ends.filter((piece) => isTelling(piece, (mark) => `${mark}$`)),
  ];
  // Both ends around one ellipsis are the secret, even if they are words.
  const endAt = new Map(ends.map((piece) => [piece.start, piece]));
  for (const piece of ends.length > 0 ? starts : []) {
    const mark = new RegExp(`^${ELLIPSIS}`).exec(piece.beyond)?.[0];
    const other = mark && endAt.get(piece.end + mark.length);
    if (other) pieces.push(piece, other);
  }
  return pieces.map(({ start, end }) => ({ start, end, name }));
}
