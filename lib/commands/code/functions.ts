// The functions of Python, JavaScript, Ruby, Perl and PHP that touch files, start programs or run SQL.

import type { Call } from "../call.ts";
import { FIELD, isUnknown, UNKNOWN, untagged } from "../marks.ts";
import { fits } from "../phrases.ts";
import type { Source } from "./source.ts";
import { destructiveSql } from "./statements.ts";

/** Where the languages differ. */
export interface Language {
  /** Text in backticks is a shell command. */
  runsBackticks?: boolean;
  /** Regular expressions have an `exec` too, so it starts a program only where the code loads a module for that. */
  hasRegexExec?: boolean;
  /** Its `exec` takes code of the same language. */
  execTakesCode?: boolean;
  /** Its `open` takes a handle first. */
  opensHandles?: boolean;
  /** It redirects and pipes as awk does. */
  hasAwkPipes?: boolean;
}

/** One call of a function. */
export interface Site {
  call: Call;
  language: Language;
  /** Follows further code of the same language. */
  scan(code: string): void;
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

function shellOut({ call, language, scan, source, values }: Site): unknown {
  const [first = "", second = ""] = values;
  if (untagged(first) === UNKNOWN) return;
  if (language.hasRegexExec && !source.startsPrograms) return;
  if (language.execTakesCode && /^(?:import|from) /.test(first)) return scan(first);
  const isWords = first.includes(FIELD) || (!/\s/.test(first) && values.length > 1);
  const words = first.includes(FIELD) ? [first] : second.includes(FIELD) ? [first, second] : values;
  return isWords ? call.run(words.join(FIELD).split(FIELD), { stdin: "" }) : call.script(first, { stdin: "" });
}

function open({ call, language, values }: Site): void {
  // Perl puts a handle first, and the mode before the path.
  const perl = /^(\+?[<>]{1,2})\s*(.*)/s.exec(values[1] ?? "");
  const [path, mode = ""] = perl ? [perl[2] || values[2], perl[1]] : language.opensHandles ? [values[1]] : values;
  const action = /^(?:a|>>|x)/.test(mode) ? "append" : /^(?:w|>)/.test(mode) ? "overwrite" : "read";
  if (action === "read") call.read(path ?? UNKNOWN);
  else call.file(action, path, { isAuthored: true });
}

function transfer(action: "move" | "copy") {
  return ({ call, values: [from = UNKNOWN, to = UNKNOWN] }: Site) => {
    call.file(action, from, { to: call.resolve(to), recursive: true });
    if (!call.isFolder(to)) call.file("overwrite", to);
  };
}

function runSql({ call, source, values: [sql = ""] }: Site): void {
  if (!source.usesScratchDatabase && destructiveSql(sql))
    call.harm("database.drop", `the ${call.name} code drops or empties a table`);
}

/**
 * `names` count whatever they belong to, as `rmtree` does in `shutil.rmtree`. `exactly` is for common words, which
 * count only as written. A leading dot stands for something that is not a name, as in `require("fs").rename`.
 */
const FUNCTIONS: { names?: string[]; exactly?: string[]; does: (site: Site) => unknown }[] = [
  {
    names: ["rmtree", "remove_tree", "rm_r|rm_rf", "remove_dir", "remove_entry*", "rimraf*", "emptyDir*"],
    exactly: ["rimraf.sync", ".sync", "fs.remove*", "fse.remove*", ".removeSync"],
    does: remove(true),
  },
  {
    names: ["rm|rmSync", "rm_f", "rmdir|rmdirSync", "unlink|unlinkSync"],
    exactly: ["remove|removeSync|removedirs", "os.remove*", "Deno.remove*", "File.delete", "Dir.delete"],
    does: remove(false),
  },
  {
    names: ["system", "script", "popen*|Popen", "shell_exec", "passthru", "execute_command", "capture2*|capture3"],
    does: shellOut,
  },
  {
    names: [
      "execSync",
      "execFile*",
      "spawn|spawnSync",
      "execa*",
      "check_call|check_output",
      "getoutput|getstatusoutput",
    ],
    does: shellOut,
  },
  { exactly: ["run|.run|s.run|sp.run|subprocess.run", "call|.call|s.call|sp.call|subprocess.call"], does: shellOut },
  { exactly: ["exec|.exec|cp.exec|child_process.exec|Kernel.exec", "os.exec*", "Deno.Command"], does: shellOut },
  { exactly: ["open|fopen|.open|io.open|File.open|codecs.open", "openSync|.openSync|fs.open|fs.openSync"], does: open },
  {
    names: [
      "readFile*|readTextFile*",
      "read_text|read_bytes",
      "dotenv_values",
      "file_get_contents",
      "readfile",
      "createReadStream",
    ],
    exactly: ["File.read|File.readlines|File.foreach", "IO.read|IO.readlines|IO.foreach", "Bun.file"],
    does: ({ call, values }) => call.read(values[0] ?? UNKNOWN),
  },
  {
    names: ["writeFile*|writeTextFile*", "write_text|write_bytes", "file_put_contents", "createWriteStream"],
    exactly: ["File.write", "IO.write", "Bun.write"],
    does: ({ call, values }) => call.file(values[1] === "" ? "truncate" : "overwrite", values[0], { isAuthored: true }),
  },
  {
    exactly: [".truncate*", "os.truncate", "fs.truncate*", "File.truncate"],
    does: ({ call, values }) => call.file("truncate", values[0]),
  },
  {
    exactly: ["shutil.move", "os.rename|os.replace", ".rename|.renameSync|fs.rename*", "FileUtils.mv"],
    does: transfer("move"),
  },
  {
    exactly: ["shutil.copy*", ".copyFile*|fs.copyFile*", ".cp|.cpSync|fs.cp*", "FileUtils.cp*"],
    does: transfer("copy"),
  },
  { exactly: ["*.execute", "*.executescript", "*.query", "*.exec"], does: runSql },
  // Laravel's console commands, started from PHP.
  {
    exactly: ["Artisan.call"],
    does: ({ call, values: [command = ""] }) => call.run(["artisan", ...command.split(" ")]),
  },
];

const known = new Map<string, ((site: Site) => unknown)[]>();

/** What a call of the function does. `name` has what it belongs to before it, with dots. */
export function handlersOf(name: string): ((site: Site) => unknown)[] {
  const own = name.slice(name.lastIndexOf(".") + 1);
  const isMeant = ({ names, exactly }: (typeof FUNCTIONS)[number]) =>
    names?.some((choices) => fits(choices, own)) || exactly?.some((choices) => fits(choices, name));
  const handlers = known.get(name) ?? FUNCTIONS.filter(isMeant).map(({ does }) => does);
  known.set(name, handlers);
  return handlers;
}
