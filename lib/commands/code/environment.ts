// Which environment variables an expression of a short program gives away.
import type { Call } from "../call.ts";
import type { Source } from "./source.ts";

/** The start of a call that prints its arguments. */
export const PRINTS =
  /\b(?:p?print\w*|puts|pp?|say|echo|var_dump|console\.\w+|std(?:out|err)\.write)(?: ?\(| (?=[\w$§%])|(?=§))/g;

const ENVIRONMENT = /\b(?:os\.environ|environ|(?:process|Bun|Deno)\.env|ENVIRON|ENV|_ENV|(?:os\.)?getenv)\b/;
/** What follows it to pick one variable: a name in quotes or braces, or a property. */
const KEY = /(?:\.(?:get|fetch))? ?[[({] ?(?:§(\d+)§|['"]?(\w+)['"]?)[^\])}]{0,80}[\])}]|\.([A-Za-z_]\w*)\b(?!\()/;
const USE = new RegExp(`${ENVIRONMENT.source}(?:${KEY.source})?`, "g");

/** A loop over the names and their values. */
export const LISTS_VALUES = /Object\.(?:entries|values)\(process\.env\)|\bENV\.(?:each|map)\b|keys %ENV|in ENVIRON\)/;

/** Before or after a value, these tell only whether it is set, how long it is, or how it starts. */
const HIDES_BEFORE =
  /(?:\b(?:len|length|strlen|bool|Boolean|isset|empty|keys|sorted|list|set|exists|defined|typeof|if|in|not) ?\(?|!)[$%]?$/;
const HIDES_AFTER =
  /^\)?(?:\??\.(?:length|size|keys|key\?|has|nil\?|empty\?|starts[wW]ith|(?:slice|substring)\(0, ?\d\))|\[:\d\]| ?[!=]=| is | \? | && )/;

/** The values that the expression shows, with their tags. */
export function environmentIn(call: Call, source: Source, expression: string, depth = 0): string {
  // What a template fills in is code too.
  const filledIn = [...expression.matchAll(/§(\d+)§/g)].flatMap(([, number]) => {
    const literal = source.strings[Number(number)] ?? "";
    const slots = /^r?f/.test(literal) ? /\{([^{}]*)\}/g : /[$#]\{([^{}]*)\}|(\$ENV\{\w+\})/g;
    return [...literal.matchAll(slots)].map(([whole, inner]) => inner ?? whole);
  });
  const typedIn = [...expression.matchAll(/§(\d+)§/g)].map(([, number]) => source.strings[Number(number)]);
  return [...typedIn, ...[expression, ...filledIn].map((code) => shownBy(call, source, code, depth))].join("");
}

function shownBy(call: Call, source: Source, code: string, depth: number): string {
  const isShown = (start: number, end: number) =>
    !HIDES_BEFORE.test(code.slice(Math.max(0, start - 20), start)) && !HIDES_AFTER.test(code.slice(end, end + 30));
  const direct = [...code.matchAll(USE)].flatMap(({ 0: whole, 1: string, 2: bare, 3: property, index }) => {
    const listsValues = /^\.(?:items|values)\(/.test(code.slice(index + whole.length));
    if (!listsValues && !isShown(index, index + whole.length)) return [];
    if (property && ["keys", "length", "size"].includes(property)) return [];
    const name = string ? source.text(Number(string)) : (bare ?? property?.replace(/^(?:to_h|inspect)$/, ""));
    return name ? call.shell.scope.get(name) : call.shell.environment();
  });
  const variables = depth > 0 ? [] : [...code.matchAll(/(?<![\w.])\$?[A-Za-z_]\w*/g)];
  const assigned = variables.flatMap(({ 0: name, index }) => {
    if (!isShown(index, index + name.length)) return [];
    if (source.destructured.includes(name)) return call.shell.scope.get(name);
    const expression = source.expressionOf(name);
    // A loop over the environment itself gives only the names.
    return expression && !/^(?:os\.)?environ\b(?![.[])|keys\(/.test(expression)
      ? environmentIn(call, source, expression, depth + 1)
      : [];
  });
  return [...direct, ...assigned].join("");
}
