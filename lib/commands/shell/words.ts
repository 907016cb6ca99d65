// Word expansion, as bash(1) describes it. Each function gives every value that the word may have.
import { dirname, join } from "../../deps/path.ts";
import { parse, type Word, type WordPart } from "../../deps/unbash.ts";
import { ANY, DEEP, FIELD, STAR, UNKNOWN, VARYING, wildcards } from "../marks.ts";
import { indirect, parameterValues, valuesOf } from "./parameters.ts";
import { fewValues } from "./scope.ts";
import { COMMAND_COST, type Shell } from "./shell-state.ts";
import { splitFlags, withBraces } from "./zsh.ts";

const split = (value: string): string => value.replace(/\s+/g, FIELD);

function wordOf(shell: Shell, text: string): Word | undefined {
  shell.spend(COMMAND_COST + text.length);
  const command = parse(`: ${text}`).commands[0]?.command;
  const word = command?.type === "Command" ? command.args[0] : undefined;
  return word?.type === "Word" ? word : undefined;
}

/** The flags of zsh that split a value, make its wildcards count, or take it for a name. */
function flagged(shell: Shell, flags: string, plain: string): string[] {
  const word = wordOf(shell, plain);
  let values = word ? expandText(shell, word) : [UNKNOWN];
  const [, separator] = /s(?:[:./])(.+?)[:./]/.exec(flags) ?? [];
  const letters = flags.replace(/[sj]([:./]).*?\1/g, "");
  if (letters.includes("P")) values = indirect(shell, values);
  return values.map((value) => {
    const lines = letters.includes("f") ? value.replaceAll("\n", FIELD) : value;
    const fields = separator ? lines.replaceAll(separator, FIELD) : /[=z]/.test(letters) ? split(lines) : lines;
    return letters.includes("~") ? wildcards(fields) : fields;
  });
}

function partValues(shell: Shell, part: WordPart, splits: boolean): string[] {
  const isZsh = shell.scope.isOn("zsh");
  // zsh leaves a variable whole, and finds no wildcards in what it substitutes.
  const unquoted = (values: string[], isVariable = true) => {
    if (!splits || (isZsh && isVariable && !shell.scope.isOn("shwordsplit"))) return values;
    return values.map((value) => (isZsh ? split(value) : wildcards(split(value))));
  };
  switch (part.type) {
    case "Glob":
      return [wildcards(part.value, shell.scope.isOn("dotglob") ? ANY : STAR)];
    case "ExtendedGlob":
      // To zsh, `*(.)` is a wildcard with a qualifier.
      if (isZsh && part.operator === "*" && /^[./@^DNm\d+-]+$/.test(part.pattern))
        return [part.pattern.includes("D") ? ANY : STAR];
      return part.operator === "!" ? [STAR] : part.pattern.split("|").map((choice) => wildcards(choice));
    case "BraceExpansion":
      return [part.text];
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(shell, part.parts, false);
    case "SimpleExpansion":
      return unquoted(part.text === "$$" ? ["1"] : valuesOf(shell, part.text.slice(1)));
    case "ParameterExpansion": {
      const zsh = splitFlags(part.text);
      if (zsh) return shell.nested(() => flagged(shell, zsh.flags, zsh.plain));
      return unquoted(shell.nested(() => parameterValues(shell, part, (word) => expandText(shell, word))));
    }
    case "ArithmeticExpansion":
      if (part.expression) shell.walker.walk(part.expression, "");
      return [VARYING];
    case "CommandExpansion":
    case "ProcessSubstitution": {
      const { script } = part;
      const input = part.type === "ProcessSubstitution" && part.operator === ">" ? shell.piped : "";
      const follow = () => (script ? shell.walker.walk(script, input) : UNKNOWN);
      const output = shell.hiding("substitution", () => shell.scope.subshell(follow));
      if (part.type === "CommandExpansion") return unquoted([output.trimEnd()], false);
      if (part.operator === ">") shell.print(output);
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
    shell.spend(values.length * endings.join("").length);
    values = fewValues(values.flatMap((start) => endings.map((ending) => start + ending)));
    // No path is this long, and comparing such texts again after each part would take quadratic time.
    if ((values[0]?.length ?? 0) > 4096) values.length = 1;
  }
  return values;
}

function expandWord(shell: Shell, typed: Word, splits: boolean): string[] {
  const text =
    shell.scope.isOn("zsh") && typed.text.includes("$") && !typed.text.includes("'")
      ? withBraces(typed.text)
      : typed.text;
  const word = (text !== typed.text && wordOf(shell, text)) || typed;
  const values = (word.parts ? joinParts(shell, word.parts, splits) : [word.value]).map((value) =>
    value.replaceAll(STAR + STAR, DEEP).replaceAll(ANY + ANY, DEEP),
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
  if (!word.text.includes("{")) return [word];
  const texts = word.parts?.map((part) => part.text) ?? [];
  const at =
    word.parts?.findIndex((part) => part.type === "BraceExpansion" && braceChoices(part.text).length > 1) ?? -1;
  if (at < 0) return [word];
  return braceChoices(texts[at] ?? "").flatMap((choice) => {
    const chosen = wordOf(shell, texts.with(at, choice).join(""));
    return chosen ? shell.nested(() => withoutBraces(shell, chosen)) : [];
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
  const lists: string[][] = [];
  do lists.push(choices.flatMap((values) => values[lists.length % values.length] ?? []));
  while (choices.some((values) => values.length > lists.length));
  return lists;
}
