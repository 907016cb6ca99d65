// A file's name may be any bytes. In Baton's strings, a byte that is no part of UTF-8 stands as a character for private use.
// Deno can neither list nor open such a file.
const FIRST_STAND_IN = 0x10fe00;
const STAND_IN = /[\u{10fe80}-\u{10feff}]/gu;

const isPossible = (): boolean => typeof Deno === "undefined";

/** Every stand-in starts with this half of a pair. */
const hasStandIn = (text: string): boolean => text.includes("\udbff");

const byteOf = (standIn: string): number => (standIn.codePointAt(0) ?? 0) - FIRST_STAND_IN;

export function textOfNames(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\uFFFD") || !isPossible()) return text;
  return bytes.toString("latin1").replace(/[\x80-\xff]+/g, (run) => {
    const own = Buffer.from(run, "latin1");
    const isUtf8 = Buffer.from(own.toString()).equals(own);
    return isUtf8 ? own.toString() : String.fromCodePoint(...Array.from(own, (byte) => FIRST_STAND_IN + byte));
  });
}

/** What `node:fs` and a program's input take for this text. */
export function asOnDisk(text: string): string | Buffer {
  if (!hasStandIn(text) || !isPossible()) return text;
  const isStandIn = (sign: string) => byteOf(sign) >= 0x80 && byteOf(sign) <= 0xff;
  return Buffer.concat(Array.from(text, (sign) => (isStandIn(sign) ? Buffer.of(byteOf(sign)) : Buffer.from(sign))));
}

/** With each such byte as `\xe9`. */
export const withBytesShown = (text: string): string =>
  text.replace(STAND_IN, (sign) => `\\x${byteOf(sign).toString(16)}`);
