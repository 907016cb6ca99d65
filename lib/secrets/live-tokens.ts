// Tokens and keys of a known format that would work, as opposed to those of documentation and fixtures.

import { looksGenerated } from "./randomness.ts";
import type { Span } from "./spans.ts";
import { findTokens } from "./token-formats.ts";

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

/** Enough base64, such as an image, holds every short prefix by chance. */
const isInBase64 = (text: string, start: number): boolean =>
  /^[A-Za-z\d+/]{59}[+/]$/.test(text.slice(Math.max(0, start - 60), start));

const findWorkingTokens = (text: string): Span[] =>
  findTokens(text).filter(({ start, end }) => looksLive(text.slice(start, end)) && !isInBase64(text, start));

const KEY_OPENING = /-----BEGIN[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const LONGEST_KEY = 20_000;
/** Between two lines of a key stand its headers, a line number, a file name or quotes. */
const LONGEST_GAP = 300;
/** That of Ed25519. */
const SHORTEST_KEY = 64;

/** The base64 in `body`, which runs from a key's opening line to its closing one, or on into other text. */
function linesOfKey(body: string, isClosed: boolean): RegExpExecArray[] {
  const lastBreak = isClosed ? body.lastIndexOf("\n") : -1;
  const unescaped = (lastBreak > 0 ? body.slice(0, lastBreak) : body).replace(/\\[nr]/g, "  ");
  const runs = Array.from(unescaped.matchAll(/[A-Za-z\d+/]{2,}={0,2}/g));
  const lines: RegExpExecArray[] = [];
  let end = 0;
  for (const run of runs) {
    if (run.index - end > LONGEST_GAP) break;
    const isFull = run[0].length >= 40 && /[A-Z]/.test(run[0]);
    const isRest = isClosed && lines.length > 0 && (run === runs.at(-1) || looksGenerated(run[0]));
    if (!isFull && !isRest) continue;
    lines.push(run);
    end = run.index + run[0].length;
  }
  const isKey = lines.map(([line]) => line).join("").length >= SHORTEST_KEY;
  return isKey && lines.some(([line]) => looksGenerated(line)) ? lines : [];
}

/** Line by line, so that the line numbers around a key stay true. */
function findKeyLines(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  return Array.from(text.matchAll(KEY_OPENING)).flatMap((opening) => {
    const from = opening.index + opening[0].length;
    const [body = "", closing] = text.slice(from, from + LONGEST_KEY).split("-----", 2);
    // A diff's sign is also a character of base64.
    const isAdded = text[opening.index - 1] === "+";
    return linesOfKey(body, /^-?END/.test(closing ?? "")).map(({ index, 0: line }) => ({
      start: from + index + (isAdded && line.startsWith("+") ? 1 : 0),
      end: from + index + line.length,
      name: "private key",
    }));
  });
}

export const findLiveTokens = (text: string): Span[] => [...findKeyLines(text), ...findWorkingTokens(text)];

/** The kind of the first one, such as "GitHub token" or "private key". */
export const liveCredentialIn = (text: string): string | undefined => findLiveTokens(text)[0]?.name;
