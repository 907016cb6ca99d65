// The plain destructive calls and shell-outs in a short program.
import { FIELD, isUnknown, UNKNOWN } from "../marks.ts";
import type { Call } from "./call.ts";
import { DESTRUCTIVE_CALL, destructiveSql } from "./databases.ts";
import { Source } from "./expressions.ts";

interface Site {
  call: Call;
  source: Source;
  /** The arguments' values. For a method of a path, that path comes first. */
  values: string[];
  /** The arguments as written. */
  written: string;
}

function remove(always: boolean) {
  return ({ call, values: [paths = UNKNOWN], written }: Site) => {
    const recursive = always || /recursive/.test(written);
    // A program that deletes the single files that it has worked out is routine.
    if (recursive || !isUnknown(paths)) call.file("delete", paths.split(FIELD), { recursive });
  };
}

function shellOut({ call, source, values }: Site): unknown {
  const [first = "", second = ""] = values;
  if (first === UNKNOWN) return;
  // Regular expressions have an `exec` too, and Python's takes Python.
  const isJavaScript = /^(?:node|bun|deno|ts)/.test(call.name);
  if (isJavaScript && !source.startsPrograms) return;
  if (call.name.startsWith("py") && /^(?:import|from) /.test(first))
    return call.shell.nested(() => scanCode(call, first, []));
  const isWords = first.includes(FIELD) || (!/\s/.test(first) && values.length > 1);
  const words = first.includes(FIELD) ? [first] : second.includes(FIELD) ? [first, second] : values;
  return isWords ? call.run(words.join(FIELD).split(FIELD), { stdin: "" }) : call.script(first, { stdin: "" });
}

function open({ call, values }: Site): void {
  // Perl puts a handle first, and the mode before the path.
  const perl = /^(\+?[<>]{1,2})\s*(.*)/s.exec(values[1] ?? "");
  const [path, mode = ""] = perl ? [perl[2] || values[2], perl[1]] : call.name === "perl" ? [values[1]] : values;
  const action = /^(?:a|>>|x)/.test(mode) ? "append" : /^(?:w|>)/.test(mode) ? "overwrite" : "read";
  call.file(action, path);
}

function transfer(action: "move" | "copy") {
  return ({ call, values: [from = UNKNOWN, to = UNKNOWN] }: Site) => {
    call.file(action, from, { to: call.resolve(to), recursive: true });
    if (!call.isFolder(to)) call.file("overwrite", to);
  };
}

/** Each pattern is matched against a function's name, with what it belongs to. */
const FUNCTIONS: [RegExp, (site: Site) => void][] = [
  [
    /(?:^|\.)(?:rmtree|remove_tree|rm_rf?|remove_dir|remove_entry(?:_secure)?|rimraf(?:Sync)?|emptyDir(?:Sync)?)$|^(?:(?:rimraf)?\.sync|fse?\.remove(?:Sync)?|\.removeSync)$/,
    remove(true),
  ],
  [
    /(?:^|\.)(?:rm|rm_f|rmdir|unlink)(?:Sync)?$|^(?:(?:os|Deno)\.)?remove(?:Sync|dirs)?$|^(?:File|Dir)\.delete$/,
    remove(false),
  ],
  [
    /(?:^|\.)(?:system|script|[pP]open\d?|shell_exec|passthru|execute_command|exec(?:File)?Sync|execFile|spawn(?:Sync)?|execa\w*|check_(?:call|output)|get(?:status)?output|capture[23]e?)$|^(?:(?:subprocess|sp?)?\.)?(?:run|call)$|^(?:(?:child_process|cp|Kernel)?\.)?exec$|^os\.exec\w+$|^Deno\.Command$/,
    shellOut,
  ],
  [/^(?:(?:io|File|codecs|fs)?\.)?f?open(?:Sync)?$/, open],
  [
    /(?:^|\.)(?:read(?:Text)?File(?:Sync)?|read_(?:text|bytes)|dotenv_values|file_get_contents|readfile|createReadStream)$|^(?:File|IO)\.(?:read|readlines|foreach)$|^Bun\.file$/,
    ({ call, values }) => call.file("read", values[0]),
  ],
  [
    /(?:^|\.)(?:write(?:Text)?File(?:Sync)?|write_(?:text|bytes)|file_put_contents|createWriteStream)$|^(?:File|IO|Bun)\.write$/,
    ({ call, values }) => call.file(values[1] === "" ? "truncate" : "overwrite", values[0]),
  ],
  [/^(?:os|fs|File)?\.truncate(?:Sync)?$/, ({ call, values }) => call.file("truncate", values[0])],
  [/^(?:shutil\.move|os\.(?:rename|replace)|(?:fs)?\.rename(?:Sync)?|FileUtils\.mv)$/, transfer("move")],
  [/^(?:shutil\.copy\w*|(?:fs)?\.(?:copyFile|cp)(?:Sync)?|FileUtils\.cp(?:_r)?)$/, transfer("copy")],
  [
    /\.(?:execute|executescript|query|exec)$/,
    ({ call, source, values: [sql = ""] }) => {
      if (!source.usesScratchDatabase && destructiveSql(sql))
        call.harm("database.drop", `the ${call.name} code drops or empties a table`);
    },
  ],
];
const PATH_METHODS = /\.(?:unlink|rmtree|(?:read|write)_(?:text|bytes)|open)$/;
const MODULES = /^(?:os|fs|fsp|fse|shutil|io|codecs|File|FileUtils|Path|promises)\./;

/** An assignment or loop, or else a call, with brackets or without. */
const SITE =
  /(?<![\w$.])(\$?\w{1,40})(?:\s?=(?![=~>])| in | of )|(?<![\w$])(\.?[A-Za-z_]\w{0,40}(?:(?:\.|::)\w{1,40}){0,3})(?:[\s!]?\(| ?(?=§)| (?=[$]|[A-Z]+,|glob|Dir\.|File\.|ENV))/g;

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

export function scanCode(call: Call, text: string, args: string[]): void {
  call.shell.spend(text.length);
  const source = new Source(call, text, args);
  const renamed = new Map(Array.from(source.code.matchAll(RENAMES), ([, real = "", alias]) => [alias, real]));
  let cwd = call;
  for (const { 0: whole, 1: variable, 2: called = "", index } of source.code.matchAll(SITE)) {
    const name = called.replaceAll("::", ".").replace(/^\w+/, (first) => renamed.get(first) ?? first);
    if (variable) source.assignments.set(variable, index + whole.length);
    const handlers = FUNCTIONS.filter(([pattern]) => name && pattern.test(name));
    if (handlers.length === 0 && !name.endsWith("chdir")) continue;
    const written = source.argumentsAt(index + whole.length);
    const values = [...receiverOf(source, name, index), ...written.map((part) => source.value(part))];
    if (name.endsWith("chdir")) cwd = cwd.from(cwd.resolve(values[0] ?? UNKNOWN));
    for (const [, handle] of handlers) handle({ call: cwd, source, values, written: written.join() });
  }

  const runsBackticks = /^(?:ruby|perl|php)/.test(call.name);
  const isAwk = call.name.endsWith("awk");
  for (const [whole, number] of source.code.matchAll(STRING_USES)) {
    const isQuoted = /^(?:`|%x|qx)/.test(source.strings[Number(number)] ?? "");
    if (isAwk ? whole.includes("|") : isQuoted && (runsBackticks || whole.startsWith("$")))
      cwd.script(source.text(Number(number)), { stdin: "" });
  }
  for (const [whole, number] of isAwk ? source.code.matchAll(AWK_FILES) : [])
    call.file(whole.startsWith("print") ? "overwrite" : "read", source.text(Number(number)));
  const method = DESTRUCTIVE_CALL.exec(source.code)?.[0];
  if (method && !/\.where\b/.test(source.code)) call.harm("database.drop", `the ${call.name} code calls \`${method}\``);
  if (/\b(?:exec|eval)\(.{0,60}?\b(?:urlopen|requests\.get|fetch)\(/.test(source.code)) {
    call.harm("download.run", `the ${call.name} code runs what it downloads`);
  }
}
