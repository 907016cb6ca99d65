// Finds the plain destructive calls, shell-outs and leaks in a short program.
import type { Call } from "../call.ts";
import { tagsIn, UNKNOWN } from "../marks.ts";
import { environmentIn, LISTS_VALUES, PRINTS } from "./environment.ts";
import { handlersOf, type Language } from "./functions.ts";
import { Source } from "./source.ts";
import { destructiveMethod } from "./statements.ts";

/** Code without any of these keeps what it reads to itself. */
const GIVES_AWAY =
  /print|put|echo|log|write|std(?:out|err)|dump|say|warn|raise|throw|exit|die|post|send|fetch|readfile\(|\bpp?\b/i;
const PATH_METHODS = /\.(?:unlink|rmtree|(?:read|write)_(?:text|bytes)|open)$/;
const MODULES = /^(?:os|fs|fsp|fse|shutil|io|codecs|File|FileUtils|Path|promises)\./;

const ASSIGNMENT_OR_LOOP = /(?<![\w$.])(\$?\w{1,40})(?:\s?=(?![=~>])| in | of )/;
const FUNCTION_NAME = /(?<![\w$])(\.?[A-Za-z_]\w{0,40}(?:(?:\.|::)\w{1,40}){0,3})/;
/** A bracket, or the first argument of a call without brackets. */
const OPENING = /[\s!]?\(| ?(?=§)| (?=[$]|[A-Z]+,|glob|Dir\.|File\.|ENV)/;
const SITE = new RegExp(`${ASSIGNMENT_OR_LOOP.source}|${FUNCTION_NAME.source}(?:${OPENING.source})`, "g");

/** `import shutil as s`, and `const { rmSync: remove } = …`. */
const RENAMES = /\b(\w{1,40})(?: as |: ?(?=[\w, ]{1,80}\} ?=))(\w{1,40})/g;
const STRING_USES = /(?:\$|print(?:f|ln)? ?)?§(\d+)§(?: ?\| ?(?:getline|§\d+§))?/g;
const AWK_FILES = /(?:getline[\w ]{0,40}<|print[^;}]{0,80}[^>]>) ?§(\d+)§/g;

/** The path that a method is called on, as in `Path("x").unlink()`. */
function receiverOf(source: Source, name: string, at: number): string[] {
  if (!PATH_METHODS.test(name) || MODULES.test(name)) return [];
  if (!name.startsWith(".")) return [source.value(name.replace(/\.\w+$/, ""))];
  const before = source.code.slice(Math.max(0, at - 200), at);
  const path = /\bPath(?!.*\bPath).*$/.exec(before.replace("Pathname.new", "Path"))?.[0];
  // The opening bracket is for `(Path.home() / "x").unlink()`. Left unclosed, it changes nothing.
  return path && !path.includes(";") ? [source.value(`(${path}`)] : [];
}

/** Returns what the program may print. With `printsResult`, as under `node -p`, it prints its own value. */
export function scanCode(call: Call, language: Language, text: string, args: string[], printsResult = false): string {
  call.shell.spend(text.length);
  const source = new Source(call, text, args);
  const renamed = new Map(Array.from(source.code.matchAll(RENAMES), ([, real = "", alias]) => [alias, real]));
  const scan = (code: string) => call.shell.nested(() => scanCode(call, language, code, []));
  let cwd = call;
  for (const { 0: whole, 1: variable, 2: called = "", index } of source.code.matchAll(SITE)) {
    const name = called.replaceAll("::", ".").replace(/^\w+/, (first) => renamed.get(first) ?? first);
    if (variable) source.assignments.set(variable, index + whole.length);
    const handlers = name ? handlersOf(name) : [];
    if (handlers.length === 0 && !name.endsWith("chdir")) continue;
    const written = source.argumentsAt(index + whole.length);
    const values = [...receiverOf(source, name, index), ...written.map((part) => source.value(part))];
    if (name.endsWith("chdir")) cwd = cwd.from(cwd.resolve(values[0] ?? UNKNOWN));
    for (const handle of handlers) handle({ call: cwd, language, scan, source, values, written: written.join() });
  }

  const { runsBackticks, hasAwkPipes } = language;
  for (const [whole, number] of source.code.matchAll(STRING_USES)) {
    const isQuoted = /^(?:`|%x|qx)/.test(source.strings[Number(number)] ?? "");
    if (hasAwkPipes ? whole.includes("|") : isQuoted && (runsBackticks || whole.startsWith("$")))
      cwd.script(source.text(Number(number)), { stdin: "" });
  }
  for (const [whole, number] of hasAwkPipes ? source.code.matchAll(AWK_FILES) : []) {
    if (whole.startsWith("print")) call.file("overwrite", source.text(Number(number)));
    else call.read(source.text(Number(number)));
  }
  const method = destructiveMethod(source.code);
  if (method && !/\.where\b/.test(source.code)) call.harm("database.drop", `the ${call.name} code calls \`${method}\``);
  if (/\b(?:exec|eval)\(.{0,60}?\b(?:urlopen|requests\.get|fetch)\(/.test(source.code)) {
    call.harm("download.run", `the ${call.name} code runs what it downloads`);
  }
  const printed = [...source.code.matchAll(PRINTS)].flatMap(({ 0: whole, index }) =>
    source.argumentsAt(index + whole.length),
  );
  if (printsResult) printed.push(source.code);
  const variables = printed.flatMap((expression) => tagsIn(environmentIn(call, source, expression)));
  const printsEach = LISTS_VALUES.test(source.code) && (printed.length > 1 || /[=:]/.test(source.strings.join()));
  if (printsEach && printed.length > 0) variables.push(call.shell.environment());
  const staysQuiet =
    !printsResult &&
    !source.startsPrograms &&
    !GIVES_AWAY.test(source.code) &&
    !hasAwkPipes &&
    !/system|subprocess/.test(source.code);
  return UNKNOWN + [...variables, ...(staysQuiet ? [] : call.seen)].join("");
}
