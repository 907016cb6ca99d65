import { redact } from "../secrets/redact.ts";
import { runtime } from "../system/runtime.ts";

const SECRET_NAME =
  /key|token|secret|pass|.pw|^pw(?!d$)|cred(?!it)|mnemonic|auth(?!or(?!i))|cookie|private|salt|signature|webhook|bearer|jwt|(?:^|_)(?:dsn|pat|pin|otp|sk|session)(?:_|$)/i;
/** How a key of an unknown issuer looks: a long run of letters and digits together, or a UUID. */
const looksRandom = (value: string): boolean =>
  /[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(value) ||
  value.split(/[^A-Za-z\d+=]/).some((run) => run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run));
/** `user:password@host` and its like, in a form that is no URL and so is not redacted. */
const HOLDS_LOGIN = /[:/](?!\[redacted\]@)[^\s:/@]+@/;

function describe(name: string): string {
  const value = /^\w+$/.test(name) ? runtime.env(name) : undefined;
  if (!value) return `${name} is ${value === undefined ? "not set" : "empty"}.`;
  const shown = redact(value);
  const isSecret = SECRET_NAME.test(name) || looksRandom(shown) || HOLDS_LOGIN.test(shown);
  return isSecret ? `${name} is set (value withheld).` : `${name}=${shown}`;
}

export const describeVariables = (names: string[]): string[] =>
  [...new Set(names.map((name) => name.trim().replace(/^\$/, "")))].map(describe);
