// What `${name…}` may stand for.
import { basename, dirname, extname, resolve } from "../../deps/path.ts";
import type { ParameterExpansionPart, ParameterOperation, Word } from "../../deps/unbash.ts";
import {
  ANY,
  DEEP,
  FIELD,
  isLiteral,
  isUnknown,
  matcher,
  reworked,
  STAR,
  tagsIn,
  UNKNOWN,
  UNSET,
  UNSET_TMPDIR,
  untagged,
  VARYING,
} from "../marks.ts";
import { COMMAND_COST, type Shell } from "./shell-state.ts";

type Expand = (word: Word) => string[];

/** So few characters of a secret give nothing away. */
export const HARMLESS_LENGTH = 8;

const MODIFIERS: Record<string, (path: string, cwd: string) => string> = {
  h: (path) => dirname(path),
  t: (path) => basename(path),
  r: (path) => path.slice(0, path.length - extname(path).length),
  e: (path) => extname(path).slice(1),
  a: (path, cwd) => resolve(cwd, path),
  A: (path, cwd) => resolve(cwd, path),
};

const isEmpty = (value: string): boolean => ["", UNSET, UNSET_TMPDIR].includes(untagged(value));

/** `${name#pattern}` and its kin. */
function trimmed(tagged: string, operator: string, pattern: string): string {
  const value = untagged(tagged);
  // `${line%%=*}` is only the name.
  const tags = operator === "%%" && pattern === `=${STAR}` ? "" : tagsIn(tagged).join("");
  if (value.length > 500) return UNKNOWN + tags;
  const matches = matcher(untagged(pattern).replaceAll(STAR, `${DEEP}${ANY}`));
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  for (const length of operator.length === 2 ? lengths.reverse() : lengths) {
    const cut = operator[0] === "#" ? length : value.length - length;
    const [start, end] = [value.slice(0, cut), value.slice(cut)];
    if (matches(operator[0] === "#" ? start : end) !== undefined) return (operator[0] === "#" ? end : start) + tags;
  }
  return value + tags;
}

/** Without a subscript, an array is its first element in Bash, and all of them in zsh. */
export function valuesOf(shell: Shell, name: string): string[] {
  const values = shell.scope.get(name);
  const isWhole = shell.scope.isOn("zsh") || name === "@" || name === "*";
  return isWhole ? values : values.map((value) => value.split(FIELD, 1)[0] ?? "");
}

function elements(shell: Shell, value: string, subscript: string): string[] {
  const list = value.split(FIELD);
  const [from = Number.NaN, to = from] = untagged(subscript).split(",").map(Number);
  if (Number.isNaN(from) || Number.isNaN(to) || tagsIn(subscript).length > 0) return list;
  if (!shell.scope.isOn("zsh")) return [list.at(from) ?? ""];
  // Counted from 1. On a plain string, zsh gives characters.
  if (list.length === 1 && isUnknown(value) && from > 0 && to > from && to - from < HARMLESS_LENGTH) return [UNKNOWN];
  return [
    from === 0 && to === 0
      ? ""
      : list.slice(from > 0 ? from - 1 : from, to === -1 ? undefined : to < 0 ? to + 1 : to).join(FIELD),
  ];
}

function withDefault(
  shell: Shell,
  name: string,
  values: string[],
  sign: string | undefined,
  operands: string[],
): string[] {
  const results = values.flatMap((value) => {
    if (sign === "+") return isEmpty(value) ? "" : operands;
    if (!isEmpty(value)) return value;
    // A file that the line has loaded may set it after all.
    const tags = tagsIn(value).join("");
    if (sign === "?") return value === UNSET_TMPDIR ? "/tmp" : UNKNOWN + tags;
    return operands.map((operand) => operand + (shell.hasLoadedFiles() ? tags : ""));
  });
  if (sign === "=") shell.scope.set(name, results);
  return results;
}

function sliced(shell: Shell, values: string[], offset: string, length: string | undefined): string[] {
  const modifiers = [offset, ...(length?.split(":") ?? [])].map((letter) =>
    Object.hasOwn(MODIFIERS, letter) ? MODIFIERS[letter] : undefined,
  );
  if (shell.scope.isOn("zsh") && modifiers.every(Boolean)) {
    const [cwd = "/"] = shell.scope.get("PWD");
    const modified = (path: string) => modifiers.reduce((result, modify) => modify?.(result, cwd) ?? result, path);
    return values.map((value) => (isUnknown(value) ? reworked(value) : value.split(FIELD).map(modified).join(FIELD)));
  }
  const count = Number(length ?? (Number(offset) < 0 ? -Number(offset) : Number.NaN));
  return count >= 0 && count <= HARMLESS_LENGTH ? [UNKNOWN] : values.map(reworked);
}

function operated(
  shell: Shell,
  name: string,
  values: string[],
  operation: ParameterOperation,
  expand: Expand,
): string[] {
  switch (operation.type) {
    case "Default":
      return withDefault(shell, name, values, operation.operator.at(-1), expand(operation.operand));
    case "Remove": {
      const [pattern = ""] = expand(operation.operand);
      shell.spend(COMMAND_COST * values.length);
      return values.map((value) => trimmed(value, operation.operator, pattern));
    }
    case "Replace": {
      const [[pattern = ""], [by = ""]] = [expand(operation.pattern), expand(operation.replacement)];
      // `${TOKEN//?/*}` hides every character.
      if (operation.operator === "//" && operation.pattern.text === "?") return [UNKNOWN];
      if (!isLiteral(pattern) || operation.operator !== "/") return values.map(reworked);
      return values.map((value) => value.replace(pattern, () => by));
    }
    case "Slice":
      shell.walker.walk(operation, "");
      return sliced(shell, values, operation.offset.text.replace(/[()]/g, ""), operation.length?.text);
    default:
      return values.map(reworked);
  }
}

export function indirect(shell: Shell, names: string[]): string[] {
  return names.flatMap((name) => (isLiteral(name) ? shell.scope.get(untagged(name)) : shell.environment()));
}

export function parameterValues(shell: Shell, part: ParameterExpansionPart, expand: Expand): string[] {
  const { parameter: name, prefix, index, operation } = part;
  if (prefix === "#") return [VARYING];
  if (operation?.type === "Names") return [UNKNOWN];
  let values = index ? shell.scope.get(name) : valuesOf(shell, name);
  if (prefix === "!") values = index ? [UNKNOWN] : indirect(shell, values);
  if (index && index.text !== "@" && index.text !== "*") {
    const subscripts = expand(index).flatMap((text) => (/^[a-z_]\w*$/i.test(text) ? shell.scope.get(text) : text));
    values = values.flatMap((value) => subscripts.flatMap((subscript) => elements(shell, value, subscript)));
  }
  return operation ? operated(shell, name, values, operation, expand) : values;
}
