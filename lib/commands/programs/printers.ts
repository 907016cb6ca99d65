// Programs whose output is known, and may become a path or a script.
import { basename, dirname, join } from "../../deps/path.ts";
import { isLiteral, STAR, UNKNOWN, UNSET } from "../marks.ts";
import type { Call, Programs } from "./call.ts";

const unescaped = (text: string): string =>
  text.replace(/\\(?:x([\da-f]{2})|([0-7]{3})|([nt0]))/gi, (_, hex?: string, octal?: string, letter?: string) =>
    letter ? (letter === "t" ? "\t" : "\n") : String.fromCharCode(Number.parseInt(hex ?? octal ?? "", hex ? 16 : 8)),
  );

function printed(call: Call, text: string): string {
  // After `source .env`, a variable that the line never set is from that file.
  if (text.includes(UNSET)) call.printsEnvironment();
  return text;
}

function echo(call: Call): string {
  const start = call.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const text = start < 0 ? "" : call.args.slice(start).join(" ");
  return printed(call, `${start > 0 && call.args[0]?.includes("e") ? unescaped(text) : text}\n`);
}

function printf(call: Call): string {
  const options = call.options("-v", { leading: true });
  const [format = "", ...values] = options.operands;
  values.reverse();
  let text = "";
  for (let left = -1; left !== values.length && left !== 0; ) {
    left = values.length;
    call.shell.spend(format.length);
    text += unescaped(format).replace(/%[-\d.]{0,9}[a-z%]/g, (slot) => (slot === "%%" ? "%" : (values.pop() ?? "")));
    if (values.length === 0) break;
  }
  const variable = options.value("-v");
  if (variable) call.shell.scope.set(variable, [text]);
  return variable ? "" : printed(call, text);
}

const ofOperand = (change: (path: string, call: Call) => string) => (call: Call) =>
  `${change(call.options().operands[0] ?? "", call)}\n`;

export const PRINTERS: Programs = {
  echo,
  printf,
  ": true false test [ exit return continue break sleep": () => "",
  "man info tldr help type whatis apropos logger say cowsay figlet notify-send history print yes write-host": () =>
    undefined,
  pwd: ({ cwd }) => `${cwd}\n`,
  "date seq uuidgen": () => "1\n",
  whoami: ({ shell }) => shell.scope.get("USER")[0],
  printenv: (call) => call.printsEnvironment() ?? call.shell.scope.get(call.args[0] ?? "0")[0],
  which: ofOperand((name) => name),
  dirname: ofOperand((path) => (isLiteral(path) || path.includes("/") ? dirname(path) : UNKNOWN)),
  basename: ofOperand((path) => basename(path)),
  "realpath readlink": ofOperand((path, call) => call.resolve(path)),
  ls(call) {
    const options = call.options();
    const listed = (path: string) => (!options.has("-d") && call.isFolder(path) ? STAR : path);
    return options.has("-l") ? undefined : `${options.operands.map(listed).join("\n") || STAR}\n`;
  },
  mktemp(call) {
    // Wherever it is made, it is new, and so as free to delete as anything in the temp folder.
    const path = join("/tmp", `mktemp.${call.shell.written.size}`);
    call.shell.written.set(path, call.options("-p").has("-d --directory") ? "" : UNKNOWN);
    return `${path}\n`;
  },
};
