import { anyToken, mayHoldToken, PRIVATE_KEY } from "./patterns.ts";
import { VALUE_PATTERNS } from "./values.ts";

export const REDACTED = "[redacted]";

const REFERENCE = /^(?:\$[A-Z_]+[A-Z\d_]*$|\$[a-z_]+$|\$[{(]|<[\w -]|\{\{|\{[\w.]*\}|%\w+%|\[redacted\]|\*+$|\.{3}|…)/;
const WORD =
  /^(?:true|false|null|nil|none|undefined|string|str|number|boolean|bool|required|optional|await|new|the|an?|it|is|must|should|not?|when|if|\w+(?:Error|Exception))\W?$/i;
const CODE = /^(?:[A-Za-z_.]+[([<]|(?:process|os|self|this|env|config|settings|req|args|options)\.|[{[(|>&]\W*$)/;

/** Whether a bare value is code or prose, which the reader needs and which gives nothing away. */
function isHarmless(lead: string, value: string): boolean {
  const isVariable = /^[A-Z\d_]+=$/.test(lead);
  if (WORD.test(value) || (!isVariable && CODE.test(value))) return true;
  // "token: export" is a sentence. After "password:", or with no space, any word counts.
  const isSentence = /\s$/.test(lead) && /^(?:token|secret|credential)|--/i.test(lead.trimStart());
  return isSentence && !/\d/.test(value) && value.length < 12;
}

function redactValue(lead: string, written: string, isAmbiguous = false): string {
  const [, quote = "", quoted] = /^(\\?["'])(.*)\1$/s.exec(written) ?? [];
  // Punctuation after a bare value belongs to the sentence.
  const ending = quote || (/[,;.)}]{1,3}$/.exec(written)?.[0] ?? "");
  const value = quoted ?? written.slice(0, written.length - ending.length);
  const stays = !value || REFERENCE.test(value) || (isAmbiguous && !quote && isHarmless(lead, value));
  return stays ? written : quote + REDACTED + ending;
}

function redactValues(text: string): string {
  const lower = text.toLowerCase();
  let rest = text;
  for (const { hints, pattern, isAmbiguous } of VALUE_PATTERNS) {
    if (!hints.some((hint) => lower.includes(hint))) continue;
    rest = rest.replace(pattern(), (_, lead, value) => lead + redactValue(lead, value, isAmbiguous));
  }
  return rest;
}

const redactTokens = (text: string): string => (mayHoldToken(text) ? text.replace(anyToken(), REDACTED) : text);

export const withoutPrivateKeys = (text: string): string =>
  text.includes("PRIVATE KEY") ? text.replace(PRIVATE_KEY, REDACTED) : text;

/** Replaces keys, tokens, private keys and passwords. Redact before shortening a text: half a key is not recognised. */
export function redact(text: string): string {
  return redactValues(redactTokens(withoutPrivateKeys(text)));
}
