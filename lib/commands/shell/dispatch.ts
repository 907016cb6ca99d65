// Finds what a command's name stands for: a function, a script of the line's own, a builtin or a program.

import { dirname } from "../../deps/path.ts";
import { followProgram, isReadOnly, keepsLines } from "../behaviour.ts";
import type { Call } from "../call.ts";
import type { Run } from "../effects.ts";
import { altered } from "../filters.ts";
import { DOWNLOAD, isLiteral, isUnknown, UNKNOWN, UNSET, untagged } from "../marks.ts";
import { Arguments, fits } from "../phrases.ts";
import { programNamed, standInFor } from "../programs/index.ts";
import { COMMAND_COST } from "./shell-state.ts";

/** Where a program's name is unknown, as in `$GIT reset --hard`, its first arguments may give it away. */
const TELLING = [
  { name: "rm", opens: ["-rf|-fr|-Rf|-fR"] },
  { name: "git", opens: ["reset --hard", "clean -*", "checkout -*", "push -*", "stash *"] },
  { name: "sh", opens: ["-c|-lc"] },
];
/** With such an argument, a program stores or uses its input. */
const TAKES_LOGIN = "--*stdin|--with-token|secret|secrets|env|login";
const SYSTEM_FOLDERS = ["/bin", "/usr/bin"];

function guessedName({ name, args }: Call): string | undefined {
  if (isLiteral(name) || args.length < 2) return undefined;
  const isOpening = (phrase: string) =>
    new Arguments(args.slice(0, phrase.split(" ").length).map((arg) => (arg === "--" ? "-" : arg))).meet({
      opens: [phrase],
    });
  return TELLING.find(({ opens }) => opens.some(isOpening))?.name;
}

function callFunction(call: Call, name: string): string | undefined {
  const { shell } = call;
  const body = shell.functions.get(name);
  if (!body) return undefined;
  // Following a recursive call would show nothing new.
  shell.functions.delete(name);
  const output = shell.withParameters(call.args, () => shell.walker.walk(body, call.stdin));
  shell.functions.set(name, body);
  return output;
}

/** A program may print whole files that it is fed. It is assumed to use a single value, and not to print it. */
function likelyOutput(call: Call): string {
  const { shell, stdin } = call;
  const takesLogin = stdin !== "" && call.args.some((arg) => fits(TAKES_LOGIN, arg));
  const passedOn = shell
    .originsOf(takesLogin ? "" : stdin)
    .filter((origin) =>
      origin.kind === "file" ? origin.sweep || !origin.filters : origin.kind !== "credential" && !("name" in origin),
    );
  return (
    (stdin.includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN) +
    [...call.seen, ...passedOn.map((origin) => shell.tag(origin))].join("")
  );
}

function follow(call: Call, first: string, run: Run): string {
  const { shell, args, name } = call;
  const returned = callFunction(call, first);
  if (returned !== undefined) {
    run.isReadOnly = true;
    return returned;
  }
  const script = first.includes("/") ? shell.written.get(call.resolve(first)) : undefined;
  if (script && !/^#!(?!.*sh\b)/.test(script)) return call.script(script, { args });
  const program = programNamed(name);
  // Under another folder or PATH, a familiar name may be any program.
  const isUsual = first.includes("/") ? SYSTEM_FOLDERS.includes(dirname(first)) : !shell.scope.own("PATH");
  run.isReadOnly = program && isUsual && isReadOnly(call, program);
  run.outlivesLine ||= program?.detaches;
  run.isTextTool = program?.isTextTool;
  const output = followProgram(call, program ?? standInFor(name)) ?? likelyOutput(call);
  return run.wraps || keepsLines(call, program) ? output : altered(call, output);
}

/** Records the effects of one program's run, and returns what it would print. */
export function dispatch(call: Call): string {
  const { shell, argv, args, name, cwd } = call;
  if (argv[0] === undefined) return "";
  const first = untagged(argv[0]);
  shell.spend(COMMAND_COST / 4 + argv.length);
  if (shell.scope.isOn("xtrace")) shell.print(argv.join(""));
  // As in `eval "$(cat .env)"`.
  shell.loadFrom(argv[0]);
  if (first.startsWith(DOWNLOAD)) return call.harm("download.run", "downloaded text would run as code") ?? UNKNOWN;

  const { running: startedBy, hiddenBy, isBackground } = shell.context;
  const run: Run = {
    kind: "run",
    argv: [name, ...args],
    cwd,
    hiddenBy,
    startedBy,
    outlivesLine: isBackground,
  };
  shell.effects.push(run);
  return shell.within({ running: run }, () => {
    const guess = guessedName(call);
    if (guess) return call.run([guess, ...args]);
    if (first === UNSET && args.length > 0) return call.run(args);
    if (isUnknown(first) && args.length === 0 && untagged(call.stdin) === DOWNLOAD) return call.run(["sh"]);
    return follow(call, first, run);
  });
}
