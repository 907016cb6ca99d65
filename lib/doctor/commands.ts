// Reasons why a hook's command would not start. Nothing here runs it.
import { basename, isAbsolute, resolve } from "../deps/path.ts";
import { findProgram } from "../system/path-lookup.ts";
import { fileInfo } from "../system/read-files.ts";
import { type Argument, callsOf, isExecForm } from "./calls.ts";
import type { Entry } from "./entries.ts";
import { type Finding, fault, warning } from "./finding.ts";
import { firstLine, interpreterOf, scriptArgument } from "./shebangs.ts";

const BUILT_IN = /^(?::|cd|echo|printf|true|false|read|set|unset|trap|wait|umask|ulimit|pwd|kill|shift|return)$/;
const PATH_VARIABLES = ["CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"];
const SHELL_SYNTAX = /^~(?:\/|$)|^\$\{?\w+\}?\//;
/** Programs that start another, and the arguments that are their own. A new PATH is not followed. */
const WRAPPERS = new Map([
  ["env", /^(?!PATH=)\w+=/],
  ["timeout", /^[\d.]+[smhd]?$/],
  ["nohup", /^$/],
]);

function notOnPath(entry: Entry, name: string): Finding {
  const fix =
    isExecForm(entry) && name.includes(" ")
      ? 'With "args", the command is only the program. Move its arguments to "args".'
      : "Install it, or name it by its full path.";
  return fault("missing-runtime", entry.where, `"${name}" is not ${name.includes("/") ? "there" : "on PATH"}.`, fix);
}

function* checkStart(entry: Entry, path: string): Generator<Finding> {
  if (!fileInfo(path)?.isExecutable) {
    yield fault("not-executable", entry.where, `${path} is not executable.`, "Run chmod +x on it, and commit that.");
  }
  const line = firstLine(path);
  const [interpreter] = interpreterOf(line);
  if (line.startsWith("\uFEFF#!")) {
    yield fault("bad-shebang", path, "A byte order mark hides its #! line.", "Save it as UTF-8 without a BOM.");
  } else if (interpreter && line.endsWith("\r")) {
    const fix = 'Save it with LF line ends, and keep them with "eol=lf" in .gitattributes.';
    yield fault("bad-shebang", path, "Its #! line ends in CRLF, so the interpreter is not found.", fix);
  } else if (interpreter && !findProgram(interpreter, entry.env.PATH)) {
    const problem = `Its #! line needs "${interpreter}", which is not ${interpreter.includes("/") ? "there" : "on PATH"}.`;
    yield fault("missing-runtime", path, problem, "Install it, or change that line.");
  }
}

/** `words` starts at the file. `folder` is where an earlier `cd` led. */
function* checkScript(
  entry: Entry,
  words: Argument[],
  folder: string | undefined,
  isStarted: boolean,
): Generator<Finding> {
  const value = words[0]?.value ?? "";
  const path = resolve(folder ?? entry.env.CLAUDE_PROJECT_DIR ?? "", value);
  if (!isAbsolute(value) && !folder) {
    const fix = `Write ${isExecForm(entry) ? "${CLAUDE_PROJECT_DIR}" : '"$CLAUDE_PROJECT_DIR"'}/${value.replace(/^\.\//, "")}`;
    yield fault("relative-path", entry.where, `${value} is not found once Claude has changed folder.`, fix);
  }
  if (fileInfo(path)) return isStarted ? yield* checkStart(entry, path) : undefined;
  const longer = words.map((_, at) => [path, ...words.slice(1, at + 1).map((word) => word.value)].join(" "));
  const meant = isExecForm(entry) ? undefined : longer.find(fileInfo);
  yield meant
    ? fault("unquoted-path", entry.where, `The shell splits ${meant} at its spaces.`, "Put the path in double quotes.")
    : fault("missing-script", entry.where, `${path} does not exist.`, "Correct the path, or remove the hook.");
}

function* checkQuoting(entry: Entry, { typed, unquoted }: Argument): Generator<Finding> {
  for (const name of unquoted) {
    const [value, fix] = [entry.env[name] ?? "", `Put ${typed} in double quotes.`];
    if (/\s/.test(value) && isAbsolute(value)) {
      yield fault("unquoted-path", entry.where, `$${name} is not quoted, and ${value} has a space.`, fix);
    } else if (PATH_VARIABLES.includes(name)) {
      yield warning(
        "unquoted-path",
        entry.where,
        `$${name} is not quoted, so a path with a space would break this.`,
        fix,
      );
    }
  }
}

function* checkCall(entry: Entry, call: Argument[], folder: string | undefined): Generator<Finding> {
  const unexpanded =
    isExecForm(entry) && call.find(({ value = "" }) => SHELL_SYNTAX.test(value) && !value.includes(" "));
  if (unexpanded) {
    const problem = `With "args" there is no shell, so ${unexpanded.typed} is taken as it stands.`;
    const fix = 'Start it with ${CLAUDE_PROJECT_DIR}, use a full path, or remove "args" and quote the command.';
    return yield fault("unexpanded-path", entry.where, problem, fix);
  }
  for (const argument of call) yield* checkQuoting(entry, argument);
  const program = call[0]?.value;
  if (!program || (BUILT_IN.test(program) && !isExecForm(entry))) return;
  const isPath = isExecForm(entry) ? /^\S*\//.test(program) : program.includes("/");
  if (isPath) yield* checkScript(entry, call, folder, true);
  else if (!findProgram(program, entry.env.PATH)) yield notOnPath(entry, program);
  const script = scriptArgument(call);
  if (script?.value) yield* checkScript(entry, call.slice(call.indexOf(script)), folder, false);
}

/** The call that a plain `env NAME=value`, `timeout 5` or `nohup` starts. With options, the wrapper stands for it. */
function unwrapped(call: Argument[]): Argument[] {
  const [program, ...args] = call;
  const own = WRAPPERS.get(basename(program?.value ?? ""));
  const inner = own ? args.slice(args.findIndex(({ typed }) => !own.test(typed))) : [];
  return inner[0] && !/^-|=/.test(inner[0].typed) ? unwrapped(inner) : call;
}

export function* checkCommand(entry: Entry): Generator<Finding> {
  let folder: string | undefined;
  for (const call of callsOf(entry).calls) {
    yield* checkCall(entry, unwrapped(call), folder);
    if (call[0]?.value !== "cd") continue;
    const target = call[1]?.value;
    if (!target || !isAbsolute(target)) return;
    folder = target;
  }
}
