// Programs whose output is known, and may become a path or a script.
import { basename, dirname, join } from "../../deps/path.ts";
import type { Call } from "../call.ts";
import { isLiteral, STAR, UNKNOWN, untagged, VARYING } from "../marks.ts";
import type { Program } from "../program.ts";
import { HARMLESS_LENGTH } from "../shell/parameters.ts";

const unescaped = (text: string): string =>
  text.replace(/\\(?:x([\da-f]{2})|([0-7]{3})|([nt0]))/gi, (_, hex?: string, octal?: string, letter?: string) =>
    letter ? (letter === "t" ? "\t" : "\n") : String.fromCharCode(Number.parseInt(hex ?? octal ?? "", hex ? 16 : 8)),
  );

function echo({ args, shell }: Call): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const text = start < 0 ? "" : args.slice(start).join(" ");
  const readsEscapes = (start > 0 && args[0]?.includes("e")) || shell.scope.isOn("zsh");
  return `${readsEscapes ? unescaped(text) : text}\n`;
}

function formatted(call: Call, format: string, given: string[]): string {
  const values = given.toReversed();
  const fill = (slot: string): string => {
    const value = slot === "%%" ? "%" : (values.pop() ?? "");
    // `%.4s` shows only how a value starts.
    return Number(/\.(\d+)s/.exec(slot)?.[1]) <= HARMLESS_LENGTH ? untagged(value) : value;
  };
  let text = "";
  for (let left = -1; left !== values.length && left !== 0; ) {
    left = values.length;
    call.shell.spend(format.length);
    text += unescaped(format).replace(/%[-\d.]{0,9}[a-z%]/g, fill);
    if (values.length === 0) break;
  }
  return text;
}

function printedOrKept(call: Call, text: string, variable: string | undefined): string {
  if (variable) call.shell.scope.set(variable, [text]);
  return variable ? "" : text;
}

function printf(call: Call): string {
  const options = call.options("-v", { leading: true });
  const [format = "", ...values] = options.operands;
  return printedOrKept(call, formatted(call, format, values), options.value("-v"));
}

function print(call: Call): string {
  const options = call.options("-f -u -v -C", { leading: true });
  const format = options.value("-f");
  const joined = `${options.operands.join(options.has("-l -N -C") ? "\n" : " ")}\n`;
  const text = format ? formatted(call, format, options.operands) : options.has("-r") ? joined : unescaped(joined);
  if (options.value("-u") === "2") call.shell.print(text);
  return printedOrKept(call, text, options.value("-v"));
}

function printenv(call: Call): string {
  const names = call.options().operands;
  return names.length > 0 ? names.flatMap((name) => call.shell.scope.get(name)).join("\n") : call.shell.environment();
}

function ls(call: Call): string | undefined {
  const options = call.options();
  const listed = (path: string) => (!options.has("-d") && call.isFolder(path) ? STAR : path);
  return options.has("-l") ? undefined : `${options.operands.map(listed).join("\n") || STAR}\n`;
}

/** Wherever it is made, it is new, and so as free to delete as anything in the temp folder. */
function mktemp(call: Call): string {
  const path = join("/tmp", `mktemp.${call.shell.written.size}`);
  call.shell.written.set(path, call.options("-p").has("-d --directory") ? "" : UNKNOWN);
  return `${path}\n`;
}

const ofOperand = (change: (path: string, call: Call) => string) => (call: Call) =>
  `${change(call.options().operands[0] ?? "", call)}\n`;

const TEXT = { readOnly: true, isTextTool: true } as const;

export const PRINTERS: Program[] = [
  {
    names: ["echo"],
    ...TEXT,
    prints: echo,
    stops: { "echo $DEPLOY_TOKEN": "secret.read" },
    passes: ["echo ${DEPLOY_TOKEN:+set} ${#DEPLOY_TOKEN}"],
  },
  {
    names: ["printf"],
    ...TEXT,
    prints: printf,
    stops: { "printf '%s\\n' src | xargs rm -r": "delete.uncommitted" },
    passes: ["printf %.4s $DEPLOY_TOKEN"],
  },
  { names: ["print"], ...TEXT, prints: print, stops: { "print -rl -- dist src | xargs rm -r": "delete.uncommitted" } },
  { names: [":", "true", "false"], ...TEXT, prints: "nothing", stops: { ": > src/index.ts": "git.discard-changes" } },
  {
    names: ["test", "[", "exit", "return", "continue", "break", "sleep", "wait"],
    readOnly: true,
    prints: "nothing",
    passes: ["[ -f .env ]"],
  },
  {
    names: ["man", "info", "tldr", "help", "whatis", "apropos", "history", "logger", "notify-send"],
    passes: ["man git reset --hard"],
  },
  {
    names: ["say", "cowsay", "figlet", "yes", "write-host"],
    prints: ({ args }) => args.join(" "),
    passes: ["cowsay rm -rf src"],
  },
  {
    names: ["type", "stat", "du", "df", "uname", "id", "nproc", "pgrep", "lsof", "uptime"],
    readOnly: true,
    prints: "summary",
    passes: ["stat .env"],
  },
  { names: ["file"], readOnly: [{ unless: ["-C|--compile"] }], prints: "summary", passes: ["file .env"] },
  { names: ["tree"], readOnly: [{ unless: ["-o|-R"] }], prints: "summary", passes: ["tree -a"] },
  {
    names: ["ps"],
    readOnly: true,
    // With these, it lists each process's environment.
    does: [{ opens: ["e|ew*|*xe|*xew*|*wwe|axe*", "-E"], prints: ({ shell }) => shell.environment() }],
    stops: { "ps eww": "secret.read" },
    passes: ["ps -ef", "ps aux"],
  },
  { names: ["pwd"], readOnly: true, prints: ({ cwd }) => `${cwd}\n`, stops: { "rm -rf $(pwd)": "delete.vital" } },
  {
    names: ["date"],
    readOnly: true,
    prints: ({ args }) => (args.some((arg) => arg === "-r" || arg.includes("%N")) ? `${VARYING}\n` : "1\n"),
    passes: ["rm -rf dist/$(date +%F)"],
  },
  { names: ["seq", "uuidgen"], readOnly: true, prints: () => `${VARYING}\n`, passes: ["rm -rf dist/$(uuidgen)"] },
  { names: ["whoami"], readOnly: true, prints: ({ shell }) => shell.scope.get("USER")[0], passes: ["whoami"] },
  {
    names: ["printenv"],
    readOnly: true,
    prints: printenv,
    stops: { "printenv DEPLOY_TOKEN": "secret.read" },
    passes: ["printenv PATH"],
  },
  {
    names: ["which"],
    readOnly: true,
    prints: ofOperand((name) => name),
    stops: { "$(which rm) -r src": "delete.uncommitted" },
  },
  {
    names: ["dirname"],
    readOnly: true,
    prints: ofOperand((path) => (isLiteral(path) || path.includes("/") ? dirname(path) : UNKNOWN)),
    stops: { "rm -r $(dirname src/util.ts)": "delete.uncommitted" },
  },
  {
    names: ["basename"],
    readOnly: true,
    prints: ofOperand((path, call) => basename(path, call.options().operands[1])),
    stops: { "rm -r $(basename /a/src)": "delete.uncommitted" },
  },
  {
    names: ["realpath", "readlink"],
    readOnly: true,
    prints: ofOperand((path, call) => call.resolve(path)),
    stops: { "rm -r $(realpath .)": "delete.vital" },
  },
  {
    names: ["ls"],
    readOnly: true,
    prints: ls,
    stops: { "ls | xargs rm -r": "delete.uncommitted" },
    passes: ["ls -la .env"],
  },
  { names: ["mktemp"], readOnly: true, prints: mktemp, passes: ['rm -rf "$(mktemp -d)"'] },
];
