// The value of a name that only spaces or words follow.

import { wordSet } from "../text/words.ts";
import { SCHEME } from "./in-assignments.ts";
import { isSecretValue } from "./judge-value.ts";
import { atMostLikely, type Name, type Reader, secretAfter, wordBefore, writtenAt } from "./name-in-text.ts";
import { matchAt } from "./spans.ts";
import { certaintyOf } from "./variable-names.ts";
import { valueAt, type Written } from "./written-value.ts";

/** Routers put the kind of encryption between the two. */
const SPACE = /["']?[ \t]{1,40}(?:[057] )?(?![-|<>])/y;
const CELL = /[`*]{0,2} {0,40}[|│] {1,40}/y;
const SETS_BY_SPACE = /(?:^\s*(?:ENV|ARG)|\bsetx?(?: -\w+)?|\bsetenv|\blogin \S+) ["']?$/;

/** `--password value`, `ENV API_KEY value`, a line of .netrc or redis.conf, and a row of a table. */
export const afterSpace: Reader = (found) => {
  const { name, before, certainty, text } = found;
  if (name.startsWith("-") || SETS_BY_SPACE.test(before)) {
    const value = secretAfter(SPACE, found, "literal");
    // "the --password flag takes" is a sentence.
    const isProse = /^[a-z]{1,8}$/.test(value?.[0]?.value ?? "") && !value?.[0]?.isQuoted;
    return isProse && !matchAt(/ -|$|[\r\n]/y, text, value?.[0]?.end ?? 0) ? undefined : value;
  }
  if (/^(?:requirepass|masterauth|rootpw|bindpw|AUTH)$/.test(name))
    return secretAfter(SPACE, { ...found, certainty: "certain" }, "prose");
  if (/^authorization$/i.test(name) && matchAt(SCHEME, text, found.end + 1))
    return secretAfter(SCHEME, { ...found, end: found.end + 1 }, "prose");
  if (name === "PASSWORD" && text[found.end + 1] === "'") return secretAfter(SPACE, found, "prose");
  const inSentence = { ...found, certainty: /pass|pw/i.test(name) ? certainty : atMostLikely(certainty) };
  return inProse(SPACE, inSentence) ?? (/[|│][ `*\w]*$/.test(before) ? inProse(CELL, inSentence) : undefined);
};

const isShortHash = (value: string): boolean => /^(?!\d+$)[\da-f]{7,10}$/.test(value);

/** In a sentence, quotes also mark the names of things, and a hash is mostly a commit. */
function inProse(lead: RegExp, found: Name): Written[] | undefined {
  const written = matchAt(lead, found.text, found.end) ? valueAt(found.text, lead.lastIndex) : undefined;
  if (!written) return undefined;
  const { value, isQuoted } = written;
  const isPassword = found.certainty === "certain" && /pass|pw|phrase|mnemonic/i.test(found.name);
  if (isPassword && isQuoted && lead !== SPACE && value.length >= 8)
    return isSecretValue(value, "certain", found.text[written.start - 1] === "`" ? "code" : "literal")
      ? [written]
      : undefined;
  if (!isQuoted && /^[A-Za-z_.-]{2,}=[^=]|^\(|^\*\w+\*$/.test(value)) return undefined;
  const isWords = !/[\d!@#$%^&*+]/.test(value) && (lead === SPACE || !isPassword);
  const isAmount = /^\d+$/.test(value) && !isPassword && found.certainty !== "pin";
  const certainty = isWords || isAmount || isShortHash(value) ? "possible" : found.certainty;
  return isSecretValue(value, certainty, "prose") ? [written] : undefined;
}

/** Up to seven words that say which one is meant, and then the verb. */
const SAYS =
  /(?:[`"'*]{0,2}(?: [\w'"`@/().:-]{1,60}){0,7}?(?<![.!?])(?:,? (?:is|was|are|to|as|be|it's|its|ist|es|est|[-–—=→]|->)(?: (?:now|still|just|actually|currently|set to|changed to|this))?:?|:)|'s(?: value is)?)(?:[ \t]{1,4}|\s{1,4}(?=\S+\s*$))\*{0,2}/y;
const SAYS_LATER = /(?: [\w'@/.-]{1,40}){1,8}?(?<![.!?])(?: is| to|(?<=@[\w.]{1,60}):) /y;
const SAID_FIRST = /(?:^|\s)(["'`]?)([^\s"'`]{6,100})\1 (?:is|as|for) (?:the|my|our|your|its|a|an) (?:[\w-]+ ){0,3}$/d;

const NEXT_WORD = / ([A-Za-z]+)(?![\w'-])(:?)/y;
/** Any other word makes the name part of a longer one, as in "the token parser is". */
const LINKING = wordSet(`
  is was are be to as for of on in at from with that which i we you he she they it its the my our used here below
  has have had should will would must can got gets now value set changed reset updated rotated again ist es est`);

/** "my password for staging is X" and "set the token to X". */
export const saidAfter: Reader = (found) => {
  const [, next, colon] = matchAt(NEXT_WORD, found.text, found.end) ?? [];
  if (found.name === "pass" && /^(?:to|on|in|it|the|as|with)$/.test(next ?? "")) return undefined;
  if (!next || LINKING.has(next.toLowerCase())) return inProse(SAYS, found) ?? inProse(SAYS_LATER, found);
  const certainty = colon ? certaintyOf(`${found.name} ${next}`, wordBefore(found.before)) : undefined;
  return certainty && inProse(SAYS, { ...found, certainty });
};

/** "use X as the password". */
export const saidBefore: Reader = ({ before, start, certainty }) => {
  const match = / (?:is|as|for) /.test(before) ? SAID_FIRST.exec(before) : null;
  const value = match?.[2] ?? "";
  if (!isSecretValue(value, atMostLikely(certainty), "prose") || isShortHash(value)) return undefined;
  return writtenAt(start - before.length + (match?.indices?.[2]?.[0] ?? 0), value);
};
