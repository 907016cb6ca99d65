import { PRIVATE_KEY, TOKEN_FORMATS, TOKEN_START, VALUE_PATTERNS } from "./patterns.ts";

export const REDACTED = "[redacted]";

const ANY_TOKEN = new RegExp(`${TOKEN_START}(?:${TOKEN_FORMATS.map(({ source }) => source).join("|")})`, "g");
/** Every token has such a run. Most texts have none, and are spared compiling the long pattern. */
const TOKEN_HINT = /[\w./-]{15}/;

const REFERENCE = /^(?:\$[A-Z_]+[A-Z\d_]*$|\$[a-z_]+$|\$[{(]|<[\w -]|\{\{|\{[\w.]*\}|%\w+%|\[redacted\]|\*+$|\.{3}|…)/;
const KEYWORD = /^(?:true|false|null|nil|none|undefined|string|str|number|boolean|bool|required|optional|await|new)$/i;
const CODE = /^(?:[A-Za-z_.]+[([<]|(?:process|os|self|this|env|config|settings|req|args|options)\.|[{[(|>&]\W*$)/;

/** False for variables, placeholders, code and prose, which the reader needs and which give nothing away. */
function couldBeSecret(lead: string, value: string, isQuoted: boolean): boolean {
  if (!value || REFERENCE.test(value)) return false;
  if (isQuoted) return true;
  if (KEYWORD.test(value) || CODE.test(value)) return false;
  // "Unexpected token: export" is a sentence. After "password:", or with no space, any word counts.
  const isSentence = /\s$/.test(lead) && /^(?:token|secret|credential)|--/i.test(lead.trimStart());
  return !isSentence || /\d/.test(value) || value.length >= 12;
}

function redactValue(whole: string, lead: string, written: string): string {
  const [, quote = "", inner = ""] = /^(\\?["'])(.*)\1$/s.exec(written) ?? [];
  if (quote) return couldBeSecret(lead, inner, true) ? lead + quote + REDACTED + quote : whole;
  // Punctuation after a bare value belongs to the sentence.
  const after = /[,;.)}]{1,3}$/.exec(written)?.[0] ?? "";
  return couldBeSecret(lead, written.slice(0, written.length - after.length), false) ? lead + REDACTED + after : whole;
}

function redactValues(text: string): string {
  return VALUE_PATTERNS.reduce(
    (rest, { hint, pattern }) => (hint.test(rest) ? rest.replace(pattern, redactValue) : rest),
    text,
  );
}

/** Replaces keys, tokens, private keys and passwords. Redact before shortening a text: half a key is not recognised. */
export function redact(text: string): string {
  const withoutKeys = text.includes("PRIVATE KEY") ? text.replace(PRIVATE_KEY, REDACTED) : text;
  return redactValues(TOKEN_HINT.test(withoutKeys) ? withoutKeys.replace(ANY_TOKEN, REDACTED) : withoutKeys);
}
