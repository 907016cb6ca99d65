// The value of a name that is followed by a sign, in any config format or language.
import { isSecretValue, type Position } from "./judge-value.ts";
import { atMostLikely, type Name, type Reader, secretAfter, writtenAt } from "./name-in-text.ts";
import { matchAt } from "./spans.ts";
import { blockAt, valueAt, type Written } from "./written-value.ts";

/** A closing quote or bracket, a remark, a type, and the sign. */
const ASSIGNS =
  /(?:\\?["'`\]*]|&quot;){0,3}(?: \([\w -]{3,30}\)\*{0,2})?[ \t]{0,40}(?:(?:\??: ?[\w&<>[\]'.| ]{1,30}|string) = |[:?|]{1,2}=|=>|<-|[=!]==?(?= ?["'])|=(?![=~])|:[-=](?<=\$\{\w+..)|:(?!:)|：|%3D)(?:\*\*(?= ))?[ \t]{0,40}(?:(?:!!\w+|&\w+) (?=\S))?/y;
const LONGEST_LEAD = 140;
export const SCHEME =
  /(?:\\?["'`])?(?:basic|bearer|token|bot|api-?key|key|digest|negotiate|ntlm|oauth|ssws|splunk) +/iy;
const OTHER_SCHEME = /(?:\\?["'`])?[A-Za-z][\w-]{1,30} +(?=\S)/y;
/** What code puts around a literal: `SecretStr("…")`, `process.env.KEY || "…"`, a list, or a line break. */
const WRAPPER =
  /(?:new )?(?:\[\]byte|(?:\w+(?:\.|::))*(?:Secret\w*|Some|String|from|new|of|bytes|encode))\((?=b?["'])|[\w.]{1,60}(?:[[(]["']\w+["'][\])])? (?:\|\||\?\?|or) (?=["'])|[[(]?\s{0,40}(?=["'])/y;
const LINE_END = /[ \t]*(?:$|[\r\n]|\\n|#)/y;
const WORDS_TO_LINE_END = /[a-z]+(?: [a-z]+){3,30}(?=[ \t]*(?:$|[\r\n]))/y;

/** A bare value is data in `NAME=value` and in a line of YAML or INI. Elsewhere it may be code or prose. */
function barePosition({ text, name, before }: Name, sign: string, { end, value }: Written): Position {
  const isTight = sign === "=" || sign === ":-";
  const isArgument = /[(,] ?$/.test(before) || /[,)]/.test(text[end] ?? "");
  if (isTight && (!/[a-z]/.test(name) || /[?&;]$/.test(before) || name.startsWith("-"))) return "literal";
  if (isTight) return isArgument || /^[\w.]+[([]|^[a-z]+\.[a-z_.]+$/i.test(value) ? "code" : "literal";
  const isOwnLine = /^[\s>+-]*["']?$/.test(before) && matchAt(LINE_END, text, end);
  // `password: userPassword` and `password = hashed` are code, and `password: swordfish` is not.
  const isIdentifier = /[_.([<]|^[a-z]+[A-Z]|^[A-Z][a-z]+[A-Z]/.test(value) || sign.includes("=");
  return isOwnLine && !isIdentifier ? "literal" : "code";
}

/** `NAME=value`, `name: value`, `"name" => "value"`, `const name: string = "value"`. */
export const assigned: Reader = (found) => {
  const { text, name, certainty } = found;
  // Most names stand in a sentence, and are spared the pattern.
  if (!/[=:<：%]/.test(text.slice(found.end, found.end + LONGEST_LEAD))) return undefined;
  const sign = matchAt(ASSIGNS, text, found.end)?.[0];
  if (sign === undefined) return undefined;
  const after = { ...found, end: found.end + sign.length };
  // `NAME= other` sets nothing.
  if (/^=\s/.test(sign) && !/[a-z]/.test(name) && !/["']/.test(text[after.end] ?? "")) return undefined;
  if (matchAt(SCHEME, text, after.end)) return secretAfter(SCHEME, { ...after, certainty: "certain" }, "prose");
  const inScheme = /authorization$/i.test(name) && secretAfter(OTHER_SCHEME, after, "prose");
  if (inScheme) return inScheme;
  const phrase = /password|phrase|mnemonic/i.test(name) && matchAt(WORDS_TO_LINE_END, text, after.end)?.[0];
  if (phrase && isSecretValue(phrase, certainty, "literal")) return writtenAt(after.end, phrase);
  const written = valueAt(text, after.end);
  if (
    written &&
    isSecretValue(written.value, certainty, written.isQuoted ? "literal" : barePosition(found, sign, written))
  )
    return [written, ...laterItems(after, written)];
  if (written?.isQuoted) return [];
  const wrapped = secretAfter(WRAPPER, { ...after, certainty: atMostLikely(certainty) }, "code");
  return wrapped?.[0] ? [wrapped[0], ...laterItems(after, wrapped[0])] : (onLaterLines(after) ?? []);
};

const NEXT_ITEM = /["'](?:,|\s?\+)?\s{0,40}(?=["'][^"'\n]{1,300}["'](?!\s?[:=]))/y;

/** The rest of a list of keys, or of one key that is written in pieces. */
function laterItems(found: Name, first: Written): Written[] {
  const items: Written[] = [];
  for (let last: Written | undefined = first; last?.isQuoted; ) {
    last = secretAfter(NEXT_ITEM, { ...found, end: last.end, certainty: "possible" }, "code")?.[0];
    if (last) items.push(last);
  }
  return items;
}

const BLOCK_SIGN = /[|>][+-]?\d?(?=[ \t]*\r?\n)/y;
const NEXT_LINE = /(?:\r?\n){1,2}(?:```\w*\r?\n)?[ \t]*(?:- )?(?=[^\s:=]+={0,2}[ \t]*(?:$|[\r\n]))/y;

/** A YAML block, a list, or a value alone on the line after its label. */
function onLaterLines(found: Name): Written[] | undefined {
  const { text, certainty, end } = found;
  if (matchAt(BLOCK_SIGN, text, end)) {
    const lines = blockAt(text, BLOCK_SIGN.lastIndex);
    const first = lines[0]?.value ?? "";
    return !/^-----|: |^[[{]/.test(first) && isSecretValue(first, certainty, "literal") ? lines : undefined;
  }
  const first = secretAfter(NEXT_LINE, { ...found, certainty: atMostLikely(certainty) }, "prose");
  const items = first ? blockAt(text, end).filter(({ value }) => /^- \S+$/.test(value)) : [];
  return first && [...first, ...items.map((item) => ({ ...item, start: item.start + "- ".length }))];
}
