// Finds a known secret in spellings that no list can hold: each encoder escapes its own choice of signs, and base64 is
// wrapped at any width.
import type { Span } from "./spans.ts";

/** A row of backslashes is one match. Each of them may be doubled, so a pattern for each would take exponential time. */
const SIGNS = /\\+|[^A-Za-z\d]/gu;
const ANCHOR_LENGTH = 8;
/** A longer value is a key or a certificate, and too large for a pattern. */
const LONGEST = 1000;
/** With the number that Read or grep puts before the next line. */
const LINE_BREAK = String.raw`(?:\r?\n|\\n)(?: {0,8}\d{1,7}[\t:-])?[ \t]{0,40}`;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const hexOf = (code: number, digits: number): string =>
  code
    .toString(16)
    .padStart(digits, "0")
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

/** As it is, after a backslash, and as a URL, a byte string, JSON or HTML has it. */
function spellingsOf(signs: string): string {
  const [sign = "", ...repeats] = signs;
  const count = 1 + repeats.length;
  const bytes = Array.from(new TextEncoder().encode(sign), (byte) => String.raw`(?:%|\\x)${hexOf(byte, 2)}`);
  const units = sign.split("").map((unit) => String.raw`\\{1,2}u${hexOf(unit.charCodeAt(0), 4)}`);
  const code = sign.codePointAt(0) ?? 0;
  const entity = `&#(?:0?${code}|x${hexOf(code, 2)});`;
  const encoded = [bytes.join(""), units.join(""), entity].join("|");
  return String.raw`(?:(?:${encoded}){${count}}|\\{0,${count}}${literally(signs)})`;
}

function matchesOf(pattern: string, text: string, name: string): Span[] {
  const matches = text.matchAll(new RegExp(pattern, "g"));
  return Array.from(matches, ({ index, 0: found }) => ({ start: index, end: index + found.length, name }));
}

/** The longest part that no encoder escapes. */
export const plainPartOf = (value: string): string =>
  value.split(/[^\w.-]/).reduce((best, run) => (run.length > best.length ? run : best));

export function findEscapedValue(text: string, value: string, name: string): Span[] {
  const plainPart = plainPartOf(value);
  if (plainPart === value || value.length > LONGEST || !text.includes(plainPart)) return [];
  return matchesOf(value.replace(SIGNS, spellingsOf), text, name);
}

export function findWrappedBase64(text: string, base64: string, name: string): Span[] {
  const anchors = [base64.slice(0, ANCHOR_LENGTH), base64.slice(-ANCHOR_LENGTH)];
  if (base64.length > LONGEST || !anchors.some((anchor) => text.includes(anchor))) return [];
  // Line by line, so that the line numbers around it stay true.
  return matchesOf([...base64].map(literally).join(`(?:${LINE_BREAK})?`), text, name).flatMap(({ start, end }) => {
    const breaks = matchesOf(LINE_BREAK, text.slice(start, end), name);
    const starts = [start, ...breaks.map((each) => start + each.end)];
    const ends = [...breaks.map((each) => start + each.start), end];
    return starts.map((from, line) => ({ start: from, end: ends[line] ?? end, name }));
  });
}
