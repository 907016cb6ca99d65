import { redact } from "../secrets/redact.ts";
import { runtime } from "../system/runtime.ts";

const SECRET_NAME =
  /key|token|secret|pass|.pw|credential|auth(?!or(?!i))|cookie|private|salt|signature|webhook|bearer|jwt|(?:^|_)(?:dsn|pat|pin|otp|sk|session)(?:_|$)/i;
/** How a key of an unknown issuer looks: a long run of letters and digits together, or a UUID. */
const looksRandom = (value: string): boolean =>
  /[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(value) ||
  value.split(/[^A-Za-z\d+=]/).some((run) => run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run));

function describe(name: string): string {
  const value = /^\w+$/.test(name) ? runtime.env(name) : undefined;
  if (!value) return `${name} is ${value === undefined ? "not set" : "empty"}.`;
  const shown = redact(value);
  return SECRET_NAME.test(name) || looksRandom(shown) ? `${name} is set (value withheld).` : `${name}=${shown}`;
}

export const describeVariables = (names: string[]): string[] =>
  [...new Set(names.map((name) => name.trim().replace(/^\$/, "")))].map(describe);
