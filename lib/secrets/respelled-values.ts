// Finds a known secret in spellings that no list can hold: each encoder escapes its own choice of signs, and base64 is
// wrapped at any width.
import type { Span } from "./spans.ts";

const SIGN = /[^A-Za-z\d]/gu;
const ANCHOR_LENGTH = 8;
/** A longer value is a key or a certificate, and too large for a pattern. */
const LONGEST = 1000;
/** With the number that Read puts before the next line. */
const LINE_BREAK = String.raw`(?:(?:\r?\n|\\n)[ \t]{0,40}(?:\d{1,7}\t)?)?`;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const hexOf = (code: number, digits: number): string =>
  code
    .toString(16)
    .padStart(digits, "0")
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

/** As it is, after a backslash, and as a URL, a byte string, JSON or HTML has it. */
function spellingsOf(sign: string): string {
  const bytes = Array.from(new TextEncoder().encode(sign), (byte) => String.raw`(?:%|\\x)${hexOf(byte, 2)}`);
  const units = sign.split("").map((unit) => String.raw`\\{1,2}u${hexOf(unit.charCodeAt(0), 4)}`);
  const code = sign.codePointAt(0) ?? 0;
  const entity = `&#(?:0?${code}|x${hexOf(code, 2)});`;
  return `(?:${[bytes.join(""), units.join(""), entity, String.raw`\\?${literally(sign)}`].join("|")})`;
}

function matchesOf(pattern: string, text: string, name: string): Span[] {
  const matches = text.matchAll(new RegExp(pattern, "g"));
  return Array.from(matches, ({ index, 0: found }) => ({ start: index, end: index + found.length, name }));
}

export function findEscapedValue(text: string, value: string, name: string): Span[] {
  const runs = value.split(/[^\w.-]/);
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  if (runs.length === 1 || value.length > LONGEST || !text.includes(longest)) return [];
  return matchesOf(value.replace(SIGN, spellingsOf), text, name);
}

export function findWrappedBase64(text: string, base64: string, name: string): Span[] {
  const ends = [base64.slice(0, ANCHOR_LENGTH), base64.slice(-ANCHOR_LENGTH)];
  if (base64.length > LONGEST || !ends.some((end) => text.includes(end))) return [];
  return matchesOf([...base64].map(literally).join(LINE_BREAK), text, name);
}
