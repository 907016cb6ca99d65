// Tokens and keys of a known format that would work, as opposed to those of documentation and fixtures.
import { anyToken, mayHoldToken, TOKEN_FORMATS } from "./patterns.ts";
import { matchAt, type Span } from "./spans.ts";
import { looksGenerated } from "./value-looks.ts";

/** Documentation's examples, test-mode keys, and the AWS ids that are not keys. */
const NOT_LIVE =
  /example|placeholder|your[_-]|dummy|redacted|abcdefgh|12345678|[_-](?:fake|test|mock)[_-]|^A(?:[GIN]PA|IDA|ROA|NVA)/i;
const REPEATS = /(.)\1{7}/;
/** The subject of the token that jwt.io shows. */
const SAMPLE_CLAIMS = ".eyJzdWIiOiIxMjM0NTY3ODkw";

function isLiveJwt(jwt: string): boolean {
  const [, claims = "", signature = ""] = jwt.split(".");
  if (signature.length < 20 || jwt.includes(SAMPLE_CLAIMS)) return false;
  try {
    const { exp, iss } = JSON.parse(atob(claims.replaceAll("-", "+").replaceAll("_", "/")));
    return iss !== "supabase-demo" && (typeof exp !== "number" || exp * 1000 > Date.now());
  } catch {
    return false;
  }
}

function looksLive(token: string): boolean {
  if (token.startsWith("eyJ")) return isLiveJwt(token);
  if (NOT_LIVE.test(token) || REPEATS.test(token) || new Set(token).size < 10) return false;
  // An AWS key is too short, and of too few kinds of character, to be told from a word.
  return /^A[A-Z\d]{19}$/.test(token) || looksGenerated(token);
}

let formats: { name: string; pattern: RegExp }[] | undefined;

function kindOf(token: string): string {
  formats ??= TOKEN_FORMATS.map(({ name, source }) => ({ name, pattern: new RegExp(`^(?:${source})`) }));
  return formats.find(({ pattern }) => pattern.test(token))?.name ?? "token";
}

/** Enough base64, such as an image, holds every short prefix by chance. */
const isInBase64 = (text: string, start: number): boolean =>
  /^[A-Za-z\d+/]{59}[+/]$/.test(text.slice(Math.max(0, start - 60), start));

function findTokens(text: string): Span[] {
  if (!mayHoldToken(text)) return [];
  return Array.from(text.matchAll(anyToken()))
    .filter(({ index, 0: token }) => looksLive(token) && !isInBase64(text, index))
    .map(({ index, 0: token }) => ({ start: index, end: index + token.length, name: kindOf(token) }));
}

const KEY_OPENING = /-----BEGIN[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** Between two lines of a key stand its headers, a line number, a file name, a diff's sign, or quotes. */
const KEY_LINE =
  /(?:\s{1,4}(?:Proc-Type|DEK-Info|Version|Comment): [^\n]{0,100}){0,3}(?:["', +]{0,4}(?:\s|\\[nr]){1,40}(?:[\w./-]{1,200}[:-](?=\S)|\d{1,7}[\t→:-])?[ \t"'>#]{0,40}|)([A-Za-z\d+/]{16,}={0,2}|[A-Za-z\d+/]{2,15}={0,2}(?=(?:\s|\\n)[^\n]{0,220}-----END))/y;

/** Line by line, so that the line numbers around a key stay true. */
function findKeyLines(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes("PRIVATE KEY")) return spans;
  for (const opening of text.matchAll(KEY_OPENING)) {
    const lines: Span[] = [];
    const from = opening.index + opening[0].length;
    for (let line = matchAt(KEY_LINE, text, from); line?.[1]; line = KEY_LINE.exec(text)) {
      // A diff's sign is also a character of base64.
      const sign = text[opening.index - 1] === "+" && line[1].startsWith("+") ? 1 : 0;
      lines.push({ start: KEY_LINE.lastIndex - line[1].length + sign, end: KEY_LINE.lastIndex, name: "private key" });
    }
    const length = lines.reduce((sum, { start, end }) => sum + end - start, 0);
    // The shortest real key, Ed25519, has 64 characters.
    if (length >= 64 && lines.some(({ start, end }) => looksGenerated(text.slice(start, end))))
      for (const line of lines) spans.push(line);
  }
  return spans;
}

export const findLiveTokens = (text: string): Span[] => [...findKeyLines(text), ...findTokens(text)];

/** The kind of the first one, such as "GitHub token" or "private key". */
export const liveCredentialIn = (text: string): string | undefined => findLiveTokens(text)[0]?.name;
