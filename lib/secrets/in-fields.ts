// The value of a name that is itself data: an argument, a field or an XML element.
import { isSecretValue } from "./judge-value.ts";
import { atMostLikely, type Reader, secretAfter, writtenAt } from "./name-in-text.ts";
import { matchAt } from "./spans.ts";

const SECOND_ARGUMENT = /\\?["'], ?(?:default=)?(?=\\?["'])|(?<=[A-Z]),(?=[^\s,]+(?:$|[\r\n]))/y;
const ONLY_ARGUMENT = /\((?=["'])/y;

/** `define("DB_PASSWORD", "value")` and `setPassword("value")`. A list of names has the first shape too. */
export const argument: Reader = (found) => {
  const isFirst = /\(\s?\\?["']$/.test(found.before) && !/[a-z]/.test(found.name);
  const certainty = isFirst ? found.certainty : atMostLikely(found.certainty);
  return (
    secretAfter(SECOND_ARGUMENT, { ...found, certainty }, "code") ??
    (/(?:^|\.)(?:get|has|find|read|load|fetch|require|validate|check)[^.]*$/i.test(found.name)
      ? undefined
      : secretAfter(ONLY_ARGUMENT, { ...found, certainty }, "code"))
  );
};

const VALUE_FIELD =
  /\\?["']?(?:[,\s]{1,60}(?:["']?type["']?: ?["']?\w+["']?[,\s]{1,60})?\\?["']?(?:parameter|secret)?_?value\\?["']? {0,20}[:=] {0,4}| \{[^{}]{0,200}?\b(?:default|value) {0,20}= | (?:[^\n|;&]{0,100}? )?(?:--(?:value|body|secret-string|data)|-b)[ =])/iy;
const VALUE_FIRST = /\bvalue["']? ?[:=] ?(["']?)([^\s"',]{1,200})\1[,\s]{1,40}["']?(?:name|key)["']? ?[:=] ?["']?$/di;

/** `{ name: "DB_PASSWORD", value: "…" }` in any format, and `set DB_PASSWORD --body …`. */
export const inOtherField: Reader = (found) => {
  const { text, start, certainty, before } = found;
  const later = secretAfter(VALUE_FIELD, found, "literal");
  if (later || !/(?:name|key)["']? ?[:=] ?["']?$/i.test(before) || /[{-] ?["']?\w+["']?: ?["']?$/.test(before))
    return later;
  const from = Math.max(0, start - 300);
  const earlier = VALUE_FIRST.exec(text.slice(from, start));
  const [value, at] = [earlier?.[2] ?? "", from + (earlier?.indices?.[2]?.[0] ?? 0)];
  return isSecretValue(value, certainty, "literal") ? writtenAt(at, value) : undefined;
};

const ELEMENT =
  /((?:["']?(?: [\w:]+="[^"\n]{0,200}"){0,5}>|<\/(?:[Kk]ey|[Nn]ame)>\s{0,40}<(?:string|[Vv]alue)>)\s{0,40}(?:<!\[CDATA\[)?)([^<\s](?:[^<\n]{0,2000}?[^<\s])?)(?:\]\]>|\s{0,40}<\/)/y;

/** `<password>value</password>`, and a property list's pair. */
export const inElement: Reader = ({ text, end, certainty, before }) => {
  const match = /<(?:\w+:)?$|(?:name|key)=["']$|<(?:key|name)>$/i.test(before) ? matchAt(ELEMENT, text, end) : null;
  const [, lead = "", value = ""] = match ?? [];
  const start = end + lead.length;
  return isSecretValue(value, certainty, "literal") ? writtenAt(start, value) : undefined;
};
