// The commands that change the shell itself.
import { normalize } from "../../deps/path.ts";
import type { Call } from "../call.ts";
import { FIELD, isLiteral, reworked, UNKNOWN, UNSET, VARYING } from "../marks.ts";
import type { Program } from "../program.ts";
import type { ShellOption } from "../shell/scope.ts";

/** Kept as a variable that no script can name. */
const PUSHED = "pushd stack";
const OPTIONS: { option: ShellOption; letter?: string; names: string[] }[] = [
  { option: "errexit", letter: "e", names: ["errexit"] },
  { option: "xtrace", letter: "x", names: ["xtrace"] },
  { option: "pipefail", names: ["pipefail"] },
  { option: "dotglob", names: ["dotglob", "globdots"] },
  { option: "shwordsplit", names: ["shwordsplit"] },
];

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
  const isNamed = target !== undefined && target !== "-";
  return changeFolder(call, isNamed ? [target] : call.shell.scope.get(target ? "OLDPWD" : "HOME"));
}

function pushd(call: Call): string {
  const { scope } = call.shell;
  scope.set(PUSHED, [`${scope.get(PUSHED)[0]}${FIELD}${call.cwd}`.slice(-10_000)]);
  return cd(call);
}

function popd(call: Call): string {
  const stack = (call.shell.scope.get(PUSHED)[0] ?? "").split(FIELD);
  const top = stack.length > 1 ? stack.pop() : undefined;
  call.shell.scope.set(PUSHED, [stack.join(FIELD)]);
  return changeFolder(call, [top ?? "."]);
}

function readInto(call: Call, isList: boolean): string {
  const { scope } = call.shell;
  const { operands } = call.options("-d -n -N -p -t -u -i");
  const lines = call.stdin.split(/[\n\0]/).filter(Boolean);
  const names = operands.length > 0 ? operands : ["REPLY"];
  const values = lines.length === 0 || names.length > 1 ? [reworked(call.stdin)] : isList ? [lines.join(FIELD)] : lines;
  for (const name of names) scope.set(name, values);
  // `IFS== read name value` keeps the secret out of the name.
  if (names.length > 1 && scope.get("IFS").join() === "=") scope.set(names[0] ?? "", [UNKNOWN]);
  return "";
}

function source(call: Call): string {
  const [file = ""] = call.args;
  call.shell.load([call.resolve(file)]);
  return call.shell.walker.evaluate(call.contentOf(file), "");
}

function turnNamed({ shell, args }: Call, on: boolean): string {
  const given = args.map((arg) => arg.toLowerCase().replaceAll("_", ""));
  for (const { option, names } of OPTIONS) if (names.some((name) => given.includes(name))) shell.scope.turn(option, on);
  return "";
}

function set(call: Call): string {
  const { shell, args } = call;
  if (args.length === 0) return shell.environment(false);
  if (args.includes("--")) shell.setParameters(args.slice(args.indexOf("--") + 1));
  for (const { option, letter } of OPTIONS) {
    const flags = args.findLast((arg) => letter && /^[-+]\w+$/.test(arg) && arg.includes(letter));
    if (flags) shell.scope.turn(option, flags.startsWith("-"));
  }
  return turnNamed(call, !args.includes("+o"));
}

function shift({ shell, args }: Call): string {
  shell.setParameters((shell.scope.get("@")[0] ?? "").split(FIELD).slice(Number(args[0]) || 1));
  return "";
}

function unset(call: Call): string {
  for (const name of call.options().operands) {
    call.shell.scope.set(name, [UNSET]);
    call.shell.scope.export(name);
  }
  return "";
}

export const BUILTINS: Program[] = [
  {
    names: ["cd"],
    readOnly: true,
    follow: cd,
    stops: { "cd missing; rm -rf src": "delete.uncommitted" },
    passes: ["cd /tmp && rm -rf src"],
  },
  { names: ["pushd"], readOnly: true, follow: pushd, stops: { "pushd ~; rm -r Documents": "delete.outside" } },
  { names: ["popd"], readOnly: true, follow: popd, stops: { "pushd /tmp; popd; rm -r src": "delete.uncommitted" } },
  {
    names: ["read"],
    readOnly: true,
    isTextTool: true,
    follow: (call) => readInto(call, call.options().has("-a -A")),
    stops: { 'read -r line < .env; echo "$line"': "secret.read" },
    passes: ['while IFS== read -r name value; do echo "$name"; done < .env'],
  },
  {
    names: ["mapfile", "readarray"],
    readOnly: true,
    follow: (call) => readInto(call, true),
    passes: ["mapfile -t lines < .env"],
  },
  {
    names: ["source", "."],
    follow: source,
    stops: { "source .env; echo $API_KEY": "secret.read" },
    passes: ["source .env"],
  },
  {
    names: ["eval"],
    runs: ({ shell, args, stdin }) => shell.walker.evaluate(args.slice(args[0] === "--" ? 1 : 0).join(" "), stdin),
    stops: { "eval 'rm -r src'": "delete.uncommitted" },
    passes: ['eval "$(cat .env)"'],
  },
  {
    names: ["trap"],
    readOnly: true,
    follow: (call) => void call.shell.traps.push(call.options().operands[0] ?? ""),
    prints: "nothing",
    stops: { "trap 'rm -rf \"$D\"' EXIT; D=~/Documents": "delete.outside" },
  },
  { names: ["shift"], readOnly: true, follow: shift, passes: ["set -- ~ dist; shift; rm -rf $1"] },
  { names: ["unset"], readOnly: true, follow: unset, stops: { "D=dist; unset D; rm -rf $D/*": "delete.vital" } },
  {
    names: ["set"],
    readOnly: true,
    follow: set,
    stops: { "set -x; source .env": "secret.read" },
    passes: ["set -e; cd missing; rm -rf src"],
  },
  {
    names: ["setopt", "shopt"],
    readOnly: true,
    follow: (call) => turnNamed(call, !call.args.includes("-u")),
    stops: { "shopt -s dotglob; rm -rf *": "delete.vital" },
  },
  { names: ["unsetopt"], readOnly: true, follow: (call) => turnNamed(call, false), passes: ["unsetopt glob_dots"] },
  {
    names: ["let"],
    readOnly: true,
    follow: ({ shell, args }) => shell.scope.set(/^\W*(\w+)/.exec(args[0] ?? "")?.[1] ?? "", [VARYING]),
    prints: "nothing",
    passes: ["let i++"],
  },
];
