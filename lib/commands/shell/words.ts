// Word expansion, as bash(1) describes it. Each function gives every value that the word may have.
import { dirname, join } from "../../deps/path.ts";
import { type ParameterExpansionPart, parse, type Word, type WordPart } from "../../deps/unbash.ts";
import { ANY, DEEP, FIELD, isLiteral, matcher, STAR, UNKNOWN, UNSET, UNSET_TMPDIR, wildcards } from "../marks.ts";
import { fewValues } from "./scope.ts";
import { COMMAND_COST, type Shell } from "./state.ts";

const isEmpty = (value: string): boolean => value === "" || value === UNSET || value === UNSET_TMPDIR;

/** `${name#pattern}` and its kin. */
function trimmed(value: string, operator: string, pattern: string): string {
  if (value.length > 500) return UNKNOWN;
  const matches = matcher(pattern.replaceAll(STAR, `${DEEP}${ANY}`));
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  for (const length of operator.length === 2 ? lengths.reverse() : lengths) {
    const cut = operator[0] === "#" ? length : value.length - length;
    const [start, end] = [value.slice(0, cut), value.slice(cut)];
    if (matches(operator[0] === "#" ? start : end) !== undefined) return operator[0] === "#" ? end : start;
  }
  return value;
}

function parameter(shell: Shell, { parameter: name, prefix, index, operation }: ParameterExpansionPart): string[] {
  let values = shell.scope.get(name);
  if (prefix === "#") return ["1"];
  if (prefix === "!") return values.flatMap((other) => (isLiteral(other) ? shell.scope.get(other) : UNKNOWN));
  if (index && !/^[@*]$/.test(index.text)) {
    const at = Number(expandText(shell, index)[0]);
    values = values.flatMap((value) => (Number.isNaN(at) ? value.split(FIELD) : (value.split(FIELD).at(at) ?? "")));
  }
  if (!operation) return values;
  const operands = "operand" in operation && operation.operand ? expandText(shell, operation.operand) : [""];
  if (operation.type === "Remove") {
    shell.spend(COMMAND_COST * values.length);
    return values.map((value) => trimmed(value, operation.operator, operands[0] ?? ""));
  }
  if (operation.type === "Replace") {
    const [[pattern = ""], [by = ""]] = [
      expandText(shell, operation.pattern),
      expandText(shell, operation.replacement),
    ];
    if (!isLiteral(pattern) || operation.operator !== "/") return [UNKNOWN];
    return values.map((value) => value.replace(pattern, () => by));
  }
  if (operation.type === "Slice") shell.walk(operation, "");
  if (operation.type !== "Default") return [UNKNOWN];
  const sign = operation.operator.at(-1);
  const results = values.flatMap((value) => {
    if (sign === "+") return isEmpty(value) ? "" : operands;
    if (!isEmpty(value)) return value;
    return sign !== "?" ? operands : value === UNSET_TMPDIR ? "/tmp" : UNKNOWN;
  });
  if (sign === "=") shell.scope.set(name, results);
  return results;
}

function partValues(shell: Shell, part: WordPart, splits: boolean): string[] {
  const unquoted = (values: string[]) => (splits ? values.map((v) => wildcards(v.replace(/\s+/g, FIELD))) : values);
  switch (part.type) {
    case "Glob":
      return [wildcards(part.value)];
    case "ExtendedGlob":
      return part.operator === "!" ? [STAR] : part.pattern.split("|").map((choice) => wildcards(choice));
    case "BraceExpansion":
      return [part.text];
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(shell, part.parts, false);
    case "SimpleExpansion":
      return unquoted(part.text === "$$" ? ["1"] : shell.scope.get(part.text.slice(1)));
    case "ParameterExpansion":
      return unquoted(shell.nested(() => parameter(shell, part)));
    case "ArithmeticExpansion":
      if (part.expression) shell.walk(part.expression, "");
      return ["1"];
    case "CommandExpansion":
    case "ProcessSubstitution": {
      const { script } = part;
      const input = part.type === "ProcessSubstitution" && part.operator === ">" ? shell.piped : "";
      const follow = () => (script ? shell.walk(script, input) : UNKNOWN);
      const output = shell.hiding("substitution", () => shell.scope.subshell(follow));
      if (part.type === "CommandExpansion") return unquoted([output.trimEnd()]);
      const pipe = `/dev/fd/${shell.written.size + 63}`;
      shell.written.set(pipe, output);
      return [pipe];
    }
    default:
      return [part.value];
  }
}

export function joinParts(shell: Shell, parts: readonly WordPart[], splits: boolean): string[] {
  let values = [""];
  for (const part of parts) {
    const endings = partValues(shell, part, splits);
    shell.spend(values.length * endings.reduce((sum, ending) => sum + ending.length, 0));
    values = fewValues(values.flatMap((start) => endings.map((ending) => start + ending)));
    // No path is this long, and comparing such texts again after each part would take quadratic time.
    if ((values[0]?.length ?? 0) > 4096) values.length = 1;
  }
  return values;
}

function expandWord(shell: Shell, word: Word, splits: boolean): string[] {
  const values = (word.parts ? joinParts(shell, word.parts, splits) : [word.value]).map((value) =>
    value.replaceAll(STAR + STAR, DEEP),
  );
  if (!word.text.includes("~")) return values;
  const [tilde, lead = "", user] = /^(\w+=)?~([\w.+-]*)(?=[/:]|$)/.exec(word.text) ?? [];
  if (!tilde) return values;
  const homes = shell.scope.get(user === "+" ? "PWD" : user === "-" ? "OLDPWD" : "HOME");
  const folders = /^\w/.test(user ?? "")
    ? homes.map((home) => join(user === "root" ? "/" : dirname(home), user ?? ""))
    : homes;
  return folders.flatMap((folder) => values.map((value) => lead + folder + value.slice(tilde.length)));
}

/** Without splitting, as in an assignment. */
export const expandText = (shell: Shell, word: Word): string[] => expandWord(shell, word, false);

/** The choices of `{a,b}`. The ends of a range stand for all of it. */
function braceChoices(text: string): string[] {
  const range = /^\{(-?\w+)\.\.(-?\w+)(?:\.\.-?\d+)?\}$/.exec(text);
  if (range) return range.slice(1);
  const choices = [""];
  let depth = 0;
  for (const [token] of text.slice(1, -1).matchAll(/\\.|'[^']*'|"[^"]*"|./gs)) {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (token === "," && depth === 0) choices.push("");
    else choices[choices.length - 1] += token;
  }
  return choices;
}

function withoutBraces(shell: Shell, word: Word): Word[] {
  const texts = word.parts?.map((part) => part.text) ?? [];
  const at =
    word.parts?.findIndex((part) => part.type === "BraceExpansion" && braceChoices(part.text).length > 1) ?? -1;
  if (at < 0) return [word];
  return braceChoices(texts[at] ?? "").flatMap((choice) => {
    shell.spend(COMMAND_COST + word.text.length);
    const command = parse(`: ${texts.with(at, choice).join("")}`).commands[0]?.command;
    const chosen = command?.type === "Command" ? command.args[0] : undefined;
    return chosen?.type === "Word" ? shell.nested(() => withoutBraces(shell, chosen)) : [];
  });
}

/** The argument lists that the words may become. Each value of each word is in at least one. */
export function expandArguments(shell: Shell, written: readonly Word[]): string[][] {
  const words = written.flatMap((word) => withoutBraces(shell, word));
  const choices = words.map((word) =>
    expandWord(shell, word, true).map((value) =>
      value.split(FIELD).filter((field) => field !== "" || /^(?:""|''|"\$\{?\w+\}?")$/.test(word.text)),
    ),
  );
  const length = choices.reduce((most, values) => Math.max(most, values.length), 1);
  return Array.from({ length }, (_, turn) => choices.flatMap((values) => values[turn % values.length] ?? []));
}
