// What a value looks like, apart from its name and position.
import { wordSet } from "../text/words.ts";
import { looksGenerated } from "./randomness.ts";
import { wordsOf } from "./words.ts";

const VARIABLE =
  /^\\?\$(?:[{(]|env:|[A-Z_][A-Z\d_]*(?:$|[\s/:.@,;"')\\-]|\$[A-Z{])|[a-z_]+(?:[A-Z][a-z]+)*(?:$|->|[[.:/@])|\d$)|^%\w+%$|^%[({sv]|^@\w+@$|^__\w+__$/;
const TEMPLATE =
  /^(?:<[\w %/|-].*>|<[\w%-]+$|\[[A-Za-z _-]+\]$|#?\{[\w .[\]'"()!]*\}|\{[{%])|\$\{[\w.:-]+\}|\{\{ ?[\w.]+ ?\}\}/;
const REGULAR_EXPRESSION = /\(\?:|\[\^?(?:\w-\w|\\[dwsWx])/;
/** The secret is kept elsewhere, or is encrypted. */
const POINTER =
  /^(?:arn:|vault:|ref\+|env:|file:|ssm:|secretref:|encrypted:|ENC[[(]|\{cipher\}|!(?:Ref|Sub|vault|secret)\b|@Microsoft)/;
const HIDDEN = /^[*•●xX#._-]+$|\*{3}|•{3}|[xX]{5}|\.{3}|…|redacted|\[masked:|^\(?(?:sensitive|hidden|filtered)\b/i;
const TO_FILL_IN =
  /(?:^|[^a-z])(?:your|insert|paste|enter)[_ -]|^your[a-z]*$|[_ -]here$|change[_ -]?(?:me|this|it)\b|replace[_ -]?(?:me|this|with)|placeholder|^(?:todo|tbd|fixme|example|dummy)(?:$|[_ -])/i;

/** Stands for a secret without being one: a variable, a template, a blank to fill in, or one that is already hidden. */
export const isStandIn = (value: string): boolean =>
  [VARIABLE, TEMPLATE, REGULAR_EXPRESSION, POINTER, HIDDEN, TO_FILL_IN].some((pattern) => pattern.test(value));

const ADDRESS = /^[a-z][a-z\d+]*:\/\/|^[\w.+-]+@[a-z-]+(?:\.[a-z]{2,})+$|^\d+(?:\.\d+){3}(?::\d+)?$/;
const PATH =
  /^(?:~|\.{1,2}|[A-Z]:)[/\\]|^[a-z][\w-]*(?:\/[\w-]+)+\.[a-z]{2,7}$|^[/@]?(?:[a-z._][a-z\d._-]*\/)+[\w.-]*$|^\/(?:Users|home|etc|var|run|tmp|opt)\//;
const FILE_NAME =
  /^[\w./-]+\.(?:pem|key|crt|pub|p12|jks|json|ya?ml|txt|env|toml|md|[cm]?[jt]sx?|py|go|rs|rb|java|sh)(?::\d+)*$/;

/** Base64 has slashes too. */
const isPath = (value: string): boolean =>
  PATH.test(value) && !(/^[A-Za-z\d+/=]+$/.test(value) && looksGenerated(value));

export const isLocation = (value: string): boolean => ADDRESS.test(value) || isPath(value) || FILE_NAME.test(value);

const KEYWORDS = wordSet(`
  true false yes no on off null nil none undefined empty unset missing required optional enabled disabled default auto
  string str text number int integer boolean bool bytes any unknown object varchar always never prompt ask include
  omit inherit read write ok ignore same-origin n/a bearer basic incorrect correct invalid valid wrong weak strong blank present`);
/** Names of algorithms and encodings, versions, dates, amounts and tickets: they mix letters and digits too. */
const TECHNICAL =
  /^(?:(?:hmac-?)?(?:sha|md|aes|aws|bcrypt|rsa|[hrep]s|utf|base|argon|pbkdf|oauth|ed|x|tls|u?int|float|uuid|ec|s|k|ipv|chacha|secp)-?v?\d+[a-z]{0,2}\d?(?:[_-][a-z\d]{2,9}){0,2}|[v^~>=]*\d+(?:\.[\dx]+)+(?:-[\w.]+)?|\d{4}-\d\d-\d\d[\dT:.Z+-]*|\d+(?:[.,]\d+)?[+-]?[a-z%]{1,3}|\d+[+-][a-z-]+|\w+\dArray)$/i;
/** As in "Password: unchanged". */
const PARTICIPLE = /^[a-z]{4,9}ed$/;
const TICKET = /^(?:[A-Z]{2,8}-|#)\d{1,6}$/;

export const isVocabulary = (value: string): boolean =>
  KEYWORDS.has(value.toLowerCase()) || TECHNICAL.test(value) || PARTICIPLE.test(value) || TICKET.test(value);

/** Has the digits or signs that people add to a password, and that a word or an identifier lacks. */
export function looksChosen(value: string): boolean {
  if (value.length < 6 || /\s/.test(value) || !/[a-z]/i.test(value)) return false;
  return /\d|[!@#$%^&*+?~]/.test(value);
}

const SENTENCE_WORDS = wordSet(`
  the a an is are was be been to of for and or not no must should can cannot your you please enter this that with in
  at from if when invalid required missing wrong incorrect password token key secret new de le la el und`);

/** A message or a label, as opposed to a passphrase of several words. */
export function isSentence(value: string): boolean {
  const words = value.split(/\s+/);
  if (words.length < 2) return /^\p{Lu}\p{Ll}+:?$/u.test(value) && value.length < 12;
  if (words.some((word) => looksChosen(word) && /\d/.test(word) && !isVocabulary(word))) return false;
  if (words.length >= 12 && /^[a-z ]+$/.test(value)) return /\b(?:the|is|to|of|and|a)\b/.test(value);
  return /^\p{Lu}|[.:!?]$/u.test(value) || wordsOf(value).some((word) => SENTENCE_WORDS.has(word));
}
