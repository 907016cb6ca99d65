// Programs that list files, or run a command for each. What they would find is written as a wildcard pattern.

import { quoted } from "../../text/shell-word.ts";
import type { Call } from "../call.ts";
import { ANY, DEEP, isUnknown, reworked, tagsIn, UNKNOWN, wildcards } from "../marks.ts";
import { Options } from "../options.ts";
import type { Program } from "../program.ts";

/** Stands for files that hold nothing: empty ones, and links. */
const NO_CONTENT = "(empty files and links)";

/** A regular expression is only looked at for the literal endings that it demands, as in `\.(log|tmp)$`. */
function endingsOf(regex: string): string[] {
  const alternatives = regex.slice(0, 500).split(/\\?\|(?![^(]*\))/);
  if (alternatives.length > 1) return alternatives.flatMap(endingsOf);
  const [, ending = "", choices = ""] =
    /((?:\\\.|[\w-]|\[\w+\])*)(?:\\?\(([\w|\\]+)\))?\$?$/.exec(regex.slice(-100)) ?? [];
  return choices.split("|").map((choice) => ANY + wildcards((ending + choice).replaceAll("\\", "")));
}

function patternsOf(root: string, tests: string[]): string[] {
  const depth = tests.includes("-maxdepth") && tests[tests.indexOf("-maxdepth") + 1] === "1" ? "" : `${DEEP}/`;
  const below = (name: string) => `${root}/${depth}${name}`;
  const alternatives: string[][] = [[]];
  let [groups, negatedFrom] = [0, Number.POSITIVE_INFINITY];
  for (const [index, test] of tests.entries()) {
    const [found = [], value = ""] = [alternatives.at(-1), tests[index + 1]];
    const isNegated = /^(?:!|-not)$/.test(tests[index - 1] ?? "");
    if (test === "(" && ++groups && isNegated) negatedFrom = Math.min(negatedFrom, groups);
    if (test === ")" && groups-- === negatedFrom) negatedFrom = Number.POSITIVE_INFINITY;
    if (isNegated || groups >= negatedFrom) continue;
    if (/^-i?name$/.test(test) && value !== "*") found.push(below(wildcards(value, ANY)));
    else if (/^-i?regex$/.test(test)) found.push(...endingsOf(value).map(below));
    else if (/^-i?(?:path|wholename)$/.test(test))
      found.push((value.startsWith("*") ? `${root}/` : "") + wildcards(value, DEEP));
    else if (/^-(?:empty|x?type l$|size 0c?$)/.test(`${test} ${value}`)) found.push(NO_CONTENT);
    else if (test === "-prune" && /^-or?$/.test(value)) alternatives[alternatives.length - 1] = [""];
    else if (/^-or?$/.test(test) && groups === 0) alternatives.push([]);
  }
  if (tests.join(" ").includes("-maxdepth 0")) return [root];
  const narrowest = (found: string[]) => (found.includes(NO_CONTENT) ? `${root}/${NO_CONTENT}` : found);
  return alternatives.flatMap((found) => (found.length > 0 ? narrowest(found) : below(ANY))).filter(Boolean);
}

/** The names and paths that are negated or pruned. */
function excludedBy(tests: string[]): string[] {
  return tests.flatMap((test, at) => {
    const isLeftOut = ["!", "-not"].includes(tests[at - 1] ?? "") || tests[at + 2] === "-prune";
    return isLeftOut && /^-i?(?:name|path)$/.test(test) ? (tests[at + 1] ?? "").replace(/^[*.]\/|\/\*$/g, "") : [];
  });
}

function find(call: Call): string {
  const start = call.args.findIndex((arg) => !/^-(?:[HLPEXdsx]|O\d|-)$/.test(arg));
  const args = call.args.slice(Math.max(0, start));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = args.splice(0, firstTest < 0 ? args.length : firstTest);
  const tests: string[] = [];
  const commands: string[][] = [];
  let command: string[] | undefined;
  for (const arg of args) {
    if (command && (arg === ";" || (arg === "+" && command.at(-1) === "{}"))) command = undefined;
    else if (command) command.push(arg);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) {
      command = [];
      commands.push(command);
    } else tests.push(arg);
  }
  // Tests that come after `-delete` spare nothing.
  const applied = tests.slice(0, tests.lastIndexOf("-delete") + 1 || undefined);
  const except = excludedBy(applied);
  const tag = except.length > 0 ? call.shell.tag({ kind: "listing", except }) : "";
  const found = (roots.length > 0 ? roots : ["."])
    .flatMap((root) => patternsOf(root, applied))
    .map((path) => path + tag);
  call.shell.spend(found.length * args.length);
  for (const [index, test] of tests.entries()) {
    if (test === "-delete" && !/^-(?:i?name|i?path|printf)$/.test(tests[index - 1] ?? "")) call.file("delete", found);
    if (/^-f(?:print[f0]?|ls)$/.test(test)) call.file("overwrite", tests[index + 1]);
  }
  const printed = commands.map((argv) => runForEach(call, argv, found, "{}")).join("");
  if (commands.length === 0) return `${found.join("\n")}\n`;
  return tests.includes("-print") ? `${found.join("\n")}\n${tagsIn(printed).join("")}` : reworked(printed);
}

function runForEach(call: Call, argv: string[], items: string[], slot: string): string {
  const fill = (item: string) => argv.map((word) => word.replaceAll(slot, () => item));
  return items.map((item) => call.run(fill(item), { stdin: "" })).join("");
}

function fd(call: Call): string {
  const at = call.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const valued = "-e --extension -t --type -E --exclude -d --max-depth";
  const options = new Options(call.args.slice(0, at < 0 ? undefined : at), valued);
  const [pattern = "", ...roots] = options.operands;
  const named = options.has("-g --glob") ? [wildcards(pattern, ANY)] : endingsOf(pattern).map((name) => name + ANY);
  const extensions = options.values("-e --extension");
  const names = extensions.length > 0 ? extensions.map((extension) => `${ANY}.${extension}`) : named;
  const found = (roots.length > 0 ? roots : ["."]).flatMap((root) => names.map((each) => `${root}/${DEEP}/${each}`));
  const argv = call.args.slice(at + 1);
  if (at < 0) return `${found.join("\n")}\n`;
  return runForEach(call, argv.some((word) => word.includes("{}")) ? argv : [...argv, "{}"], found, "{}");
}

function itemsOf(input: string, separator: RegExp): string[] {
  const items = input.split(separator).filter(Boolean);
  return items.length > 0 ? items.map((item) => item.replace(/^(["'])(.*)\1$/s, "$2")) : [UNKNOWN];
}

function xargs(call: Call): string {
  const valued =
    "-I -J -n -P -L -s -d -E -a -R -S --max-args --max-procs --delimiter --arg-file --max-chars --process-slot-var";
  const options = call.options(valued, { leading: true });
  const file = options.value("-a --arg-file");
  const input = file ? call.read(file) : call.stdin;
  const slot = options.value("-I -J") ?? (options.has("-i --replace") ? options.value("--replace") || "{}" : "");
  const items = itemsOf(input, slot || options.has("-0 --null -d") ? /[\n\0]/ : /\s/);
  const argv = options.operands.length > 0 ? options.operands : ["echo"];
  call.wraps();
  return slot ? runForEach(call, argv, items, slot) : call.run([...argv, ...items], { stdin: "" });
}

function parallel(call: Call): string | undefined {
  const valued =
    "-j --jobs -n -N -L -S --sshlogin -a --arg-file -I --colsep --delay --timeout --joblog --results --halt --workdir -P";
  const options = call.options(valued, { leading: true });
  if (options.has("--dry-run --dryrun --help")) return undefined;
  const { operands } = options;
  const at = operands.findIndex((word) => word.startsWith(":::"));
  const command = operands.slice(0, at < 0 ? undefined : at);
  const listed = operands[at]?.startsWith("::::")
    ? [UNKNOWN]
    : operands.slice(at).filter((word) => !word.startsWith(":::"));
  const slot = options.value("-I") ?? "{}";
  const isShell = /^(?:ba|z)?sh$/.test(command[0] ?? "") || options.has("-q");
  const template = (isShell ? command.map(quoted) : command).join(" ").replace(/\{(?:\d|\.|\/)\}/g, slot);
  const codeFor = (item: string) => {
    if (!template) return item;
    if (!template.includes(slot)) return `${template} ${quoted(item)}`;
    return template.replaceAll(slot, () => (isShell || isUnknown(item) ? item : quoted(item)));
  };
  const host = options.value("-S --sshlogin");
  const setting = { stdin: "", remote: host ? { name: host } : undefined };
  return (at < 0 ? itemsOf(call.stdin, /[\n\0]/) : listed).map((item) => call.script(codeFor(item), setting)).join("");
}

export const FINDERS: Program[] = [
  {
    names: ["find"],
    readOnly: true,
    runs: find,
    stops: { "find . -name '*.ts' -delete": "delete.uncommitted", "find . -type f -exec grep KEY {} +": "secret.read" },
    passes: ["find . -name '*.pyc' -delete"],
  },
  { names: ["fd", "fdfind"], readOnly: true, runs: fd, stops: { "fd -e ts -x rm": "delete.uncommitted" } },
  {
    names: ["xargs"],
    readOnly: true,
    runs: xargs,
    stops: { "echo src | xargs rm -r": "delete.uncommitted" },
    passes: ["export $(xargs < .env)"],
  },
  {
    names: ["zargs"],
    runs: (call) =>
      call.run([
        ...call.args.slice(call.args.lastIndexOf("--") + 1),
        ...call.args.slice(call.args.indexOf("--") + 1, call.args.lastIndexOf("--")),
      ]),
    stops: { "zargs -- dist src -- rm -r": "delete.uncommitted" },
  },
  { names: ["parallel"], runs: parallel, stops: { "parallel rm -r ::: dist src": "delete.uncommitted" } },
];
