// The commands that change the shell itself.
import { normalize } from "../../deps/path.ts";
import { FIELD, isLiteral, UNKNOWN, UNSET } from "../marks.ts";
import type { Call, Programs } from "../programs/call.ts";
import type { Shell } from "./state.ts";

/** Kept as variables, so that subshells and branches treat them alike. No script can name them. */
export const EXITS_ON_ERROR = "set -e";
export const PIPES_FAIL = "set -o pipefail";
const PUSHED = "pushd stack";
const POSITIONS = [..."123456789"];

function setParameters(shell: Shell, args: string[]): void {
  for (const [index, name] of POSITIONS.entries()) shell.scope.set(name, [args[index] ?? ""]);
  for (const name of "@*") shell.scope.set(name, [args.join(FIELD)]);
}

export function withParameters(shell: Shell, args: string[], work: () => string): string {
  const before = [...POSITIONS, "@", "*"].map((name) => [name, shell.scope.get(name)] as const);
  setParameters(shell, args);
  const output = work();
  for (const [name, values] of before) shell.scope.set(name, values);
  return output;
}

/** A trap runs last, with the variables as they are by then. */
export function runTraps(shell: Shell, since = 0): void {
  while (shell.traps.length > since) shell.evaluate(shell.traps.pop() ?? "", "");
}

function changeFolder(call: Call, targets: string[]): string {
  const { shell, cwd } = call;
  const folders = targets.map((target) => call.resolve(target || "."));
  const isSure = (folder: string) => isLiteral(folder) && call.isFolder(folder);
  // If a `cd` fails after an earlier one in the same `&&` chain did, the shell is still where that one started.
  if (!folders.every(isSure)) shell.ifCdFails = [...new Set([...shell.ifCdFails, cwd])].slice(0, 4);
  shell.scope.set("OLDPWD", [cwd]);
  shell.scope.set(
    "PWD",
    folders.map((folder) => normalize(folder).replace(/(?<=.)\/$/, "")),
  );
  return "";
}

function cd(call: Call): string {
  const [target] = call.options().operands;
  if (target === undefined || target === "-")
    return changeFolder(call, call.shell.scope.get(target ? "OLDPWD" : "HOME"));
  return changeFolder(call, [target]);
}

function read(call: Call): string {
  const options = call.options("-d -n -N -p -t -u -i");
  const lines = call.stdin.split(/[\n\0]/).filter(Boolean);
  const isList = call.name !== "read" || options.has("-a");
  const names = options.operands.length > 0 ? options.operands : ["REPLY"];
  const values = lines.length === 0 || names.length > 1 ? [UNKNOWN] : isList ? [lines.join(FIELD)] : lines;
  for (const name of names) call.shell.scope.set(name, values);
  return "";
}

function source(call: Call): string {
  const [file = ""] = call.args;
  call.shell.load(call.resolve(file));
  return call.shell.evaluate(call.contentOf(file), "");
}

const parametersOf = (call: Call): string[] => (call.shell.scope.get("@")[0] ?? "").split(FIELD);

export const BUILTINS: Programs = {
  cd,
  pushd(call) {
    const { scope } = call.shell;
    scope.set(PUSHED, [`${scope.get(PUSHED)[0]}${FIELD}${call.cwd}`.slice(-10_000)]);
    return cd(call);
  },
  popd(call) {
    const stack = (call.shell.scope.get(PUSHED)[0] ?? "").split(FIELD);
    const top = stack.length > 1 ? stack.pop() : undefined;
    call.shell.scope.set(PUSHED, [stack.join(FIELD)]);
    return changeFolder(call, [top ?? "."]);
  },
  read,
  mapfile: read,
  readarray: read,
  source,
  ".": source,
  eval: ({ shell, args, stdin }) => shell.evaluate(args.slice(args[0] === "--" ? 1 : 0).join(" "), stdin),
  trap: (call) => void call.shell.traps.push(call.options().operands[0] ?? ""),
  shift: (call) => void setParameters(call.shell, parametersOf(call).slice(Number(call.args[0]) || 1)),
  unset(call) {
    for (const name of call.options().operands) call.shell.scope.set(name, [UNSET]);
    return "";
  },
  set(call) {
    const { shell, args } = call;
    if (args.length === 0) call.printsEnvironment();
    if (args.includes("--")) setParameters(shell, args.slice(args.indexOf("--") + 1));
    if (args.includes("pipefail")) shell.scope.set(PIPES_FAIL, [args.includes("+o") ? "off" : "on"]);
    const errexit = args.findLast((arg) => /^[-+]\w*e|^errexit$/.test(arg));
    if (errexit) shell.scope.set(EXITS_ON_ERROR, [errexit.startsWith("+") ? "off" : "on"]);
    return "";
  },
};
