import { DOWNLOAD, isLiteral, isUnknown, UNKNOWN, UNSET } from "../marks.ts";
import type { Call } from "../programs/call.ts";
import { programNamed } from "../programs/index.ts";
import { isListed } from "../programs/options.ts";
import { BUILTINS, withParameters } from "./builtins.ts";
import { COMMAND_COST } from "./state.ts";

/** Where a program's name is unknown, as in `$GIT reset --hard`, these first arguments give it away. */
const TELLING: [RegExp, string][] = [
  [/^-(?:rf|fr) /i, "rm"],
  [/^(?:reset --hard|clean -|checkout -|push -|stash )/, "git"],
  [/^-l?c /, "sh"],
];

/** An unknown program with one of these commands among its arguments is taken to be a wrapper. */
function startsCommand(word: string, next = ""): boolean {
  return (
    isListed("git sudo find terraform kubectl docker psql", word) ||
    (isListed("rm sh bash zsh", word) && next[0] === "-")
  );
}

function unknownProgram(call: Call): string | undefined {
  const { name, args } = call;
  if (name.startsWith("git-")) return call.run(["git", name.slice("git-".length), ...args]);
  if (args.some((arg) => ["delete", "destroy", "drop", "rm"].some((verb) => arg.startsWith(verb))))
    programNamed("*")?.(call);
  const start = args.findIndex((arg, at) => startsCommand(arg, args[at + 1]));
  // In a list of packages, one such name follows another.
  const isWrapper = start >= 0 && !args.slice(0, start).some((arg) => arg === "install" || arg === "add");
  return isWrapper ? call.run(args.slice(start), { stdin: "" }) : undefined;
}

function callFunction(call: Call, name: string): string | undefined {
  const { shell } = call;
  const body = shell.functions.get(name);
  if (!body) return undefined;
  // Following a recursive call would show nothing new.
  shell.functions.delete(name);
  const output = withParameters(shell, call.args, () => shell.walk(body, call.stdin));
  shell.functions.set(name, body);
  return output;
}

/** Records the effects of one program's run, and returns what it would print. */
export function dispatch(call: Call): string {
  const { shell, argv, args, name } = call;
  const [first] = argv;
  if (first === undefined) return "";
  shell.spend(COMMAND_COST / 4 + argv.length);
  if (first.startsWith(DOWNLOAD)) return call.harm("download.run", "downloaded text would run as code") ?? UNKNOWN;
  const guess = isLiteral(name) ? undefined : TELLING.find(([start]) => start.test(args.slice(0, 2).join(" ")));
  if (guess) return call.run([guess[1], ...args]);
  if (first === UNSET && args.length > 0) return call.run(args);
  if (isUnknown(first) && args.length === 0 && call.stdin === DOWNLOAD) return call.run(["sh"]);
  const { running: startedBy, hiddenBy } = shell;
  shell.running = {
    kind: "run",
    argv: [name, ...args],
    cwd: call.cwd,
    isOnPath: !first.includes("/"),
    hiddenBy,
    startedBy,
  };
  shell.effects.push(shell.running);
  const output = follow(call, first);
  shell.running = startedBy;
  return output;
}

function follow(call: Call, first: string): string {
  const { shell, args, name } = call;
  const output = callFunction(call, first);
  if (output !== undefined) return output;
  const script = first.includes("/") ? shell.written.get(call.resolve(first)) : undefined;
  if (script && !/^#!(?!.*sh\b)/.test(script)) return call.script(script, { args });
  const program = Object.hasOwn(BUILTINS, first) ? BUILTINS[first] : programNamed(name);
  return (program ?? unknownProgram)(call) ?? (call.stdin.includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN);
}
