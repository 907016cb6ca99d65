// Interpreters, and how each is given its program.
import { basename } from "../../deps/path.ts";
import type { Call } from "../call.ts";
import type { Language } from "../code/functions.ts";
import { scanCode } from "../code/scan.ts";
import { excerpt } from "../filters.ts";
import { DOWNLOAD, reworked, UNKNOWN, untagged } from "../marks.ts";
import type { Follow, Program } from "../program.ts";
import { NODE_RUNNER, RESET_SCRIPT } from "./runners.ts";
import { HIDES_VALUES } from "./sed.ts";

/** Scripts that are programs of their own, as in `php artisan db:wipe`. */
const COMMAND_LINES = [
  "manage.py",
  "artisan",
  "console",
  "ace",
  "rails",
  "rake",
  "rimraf",
  "prisma",
  "baton",
  "main.ts",
];

export const PYTHON: Language = { execTakesCode: true };
export const RUBY: Language = { runsBackticks: true };
export const PHP: Language = { runsBackticks: true };
const JAVASCRIPT: Language = { hasRegexExec: true };

interface Interpreter {
  language: Language;
  /** The options whose value is the program, and those of them that print its result. */
  code: string;
  printsResult?: string;
  valued: string;
  /** The option whose value is a module to run. */
  module?: string;
  /** The options with which it loops over the lines of the files that it is given. */
  loops?: string;
}

function runCode(
  call: Call,
  language: Language,
  code: string,
  args: string[],
  printsResult = false,
): string | undefined {
  if (code.trimStart().startsWith(DOWNLOAD)) return call.harm("download.run", `${call.name} would run downloaded text`);
  if (untagged(code) === UNKNOWN) return undefined;
  const printed = scanCode(call, language, code, args, printsResult);
  return code !== call.stdin && /stdin|input|<>|readFileSync\(0/i.test(code) ? reworked(call.stdin) + printed : printed;
}

function interpreter({ language, code, printsResult = "", valued, module, loops = "" }: Interpreter): Follow {
  return (call) => {
    const options = call.options(`${code} ${valued}`, { leading: true });
    const { operands } = options;
    call.shell.load(options.values("--env-file").map((file) => call.resolve(file)));
    const [name = "", ...rest] = call.args.slice(call.args.indexOf(module ?? "") + 1);
    if (module && options.has(module) && !options.has(code)) {
      call.wraps();
      return call.run([name === "django" ? "django-admin" : name, ...rest]);
    }
    if (options.has(code)) {
      const printed = runCode(call, language, options.values(code).join("\n"), operands, options.has(printsResult));
      if (!options.has(loops)) return printed;
      if (options.has("-i")) return call.file("edit", operands, { isAuthored: true });
      if (HIDES_VALUES.test(options.value(code) ?? "")) return UNKNOWN;
      return reworked(operands.map((file) => call.read(file)).join("") || call.stdin) + printed;
    }
    if (options.has("--help --version -h -v -V --check")) return undefined;
    const command = operands.slice(operands[0] === "run" ? 1 : 0);
    const [script = "-", ...args] = command;
    const printed = runCode(call, language, call.contentOf(script), args);
    if (!COMMAND_LINES.includes(basename(script))) return printed;
    // The script decides what is changed, not its interpreter.
    call.wraps(true);
    return call.run(command);
  };
}

/** What an interpreter loads ends with it. */
const inOwnProcess =
  (follow: Follow): Follow =>
  (call) => {
    let output: ReturnType<Follow>;
    call.shell.scope.subshell(() => {
      output = follow(call);
      return "";
    });
    return output;
  };

const javascript = inOwnProcess(
  interpreter({
    language: JAVASCRIPT,
    code: "-e --eval -p --print -pe",
    printsResult: "-p --print -pe",
    valued: "-r --require --import --input-type --env-file --loader",
  }),
);

function deno(call: Call): string | undefined {
  const options = call.options("--config -c");
  const [action, script = "", ...args] = options.operands;
  if (action === "eval") return runCode(call, JAVASCRIPT, script, args, options.has("-p"));
  const command = action === "run" ? script : (action ?? "");
  if (COMMAND_LINES.includes(basename(command))) {
    call.wraps(true);
    return call.run(call.args.slice(call.args.indexOf(command)));
  }
  return action === "run"
    ? runCode(call, JAVASCRIPT, /^https?:/.test(script) ? DOWNLOAD : call.contentOf(script), args)
    : undefined;
}

function awk(call: Call): string | undefined {
  const options = call.options("-F -v -f -i -e --source");
  const program = options.value("-e --source") ?? (options.has("-f") ? "" : options.operands.shift()) ?? "";
  const files = options.operands.filter((operand) => !/^\w+=/.test(operand));
  if (options.has("-f -i") || /print[^;}]*[>|]|\|\s*getline|\|&|system/.test(program) || program.includes(UNKNOWN))
    call.mayWrite();
  const isInPlace = options.value("-i") === "inplace";
  const printed = runCode(call, { hasAwkPipes: true }, program, []) ?? "";
  if (isInPlace) return call.file("edit", files, { isAuthored: true });
  const input = files.map((file) => call.read(file)).join("") || call.stdin;
  const splitsAtEquals = options.value("-F") === "=" || /\bFS ?= ?"="/.test(program);
  const shown = program
    .replace(/length\(\$\d\)|\$\d\s*[!=]=|\(\$\d\s*\?/g, "")
    .replace(splitsAtEquals ? /\$1\b/g : /^$/, "name");
  const hidesValues = shown.includes("print") && !/\$|print\s*[;}]|getline/.test(shown);
  return (hidesValues ? UNKNOWN : reworked(excerpt(call, input))) + printed;
}

/** `rails runner CODE` and its like. */
export const runsCode =
  (language: Language): Follow =>
  (call) => {
    const options = call.options("--execute");
    const [, code = options.value("--execute")] = options.operands;
    return runCode(call, language, code ?? call.stdin, []);
  };

export const INTERPRETERS: Program[] = [
  {
    names: ["python", "pypy", "py", "ipython"],
    runs: interpreter({ language: PYTHON, code: "-c", valued: "-W -X", module: "-m" }),
    stops: {
      "python3 -c 'import shutil; shutil.rmtree(\"src\")'": "delete.uncommitted",
      "python3 -c 'import os; print(os.environ[\"DEPLOY_TOKEN\"])'": "secret.read",
    },
    passes: ["python3 -c 'import os; print(len(os.environ[\"DEPLOY_TOKEN\"]))'"],
  },
  {
    names: ["node", "nodejs", "tsx", "ts-node"],
    runs: javascript,
    stops: { "node -p process.env": "secret.read" },
    passes: ["node --env-file=.env app.js", "node -p 'Object.keys(process.env)'"],
  },
  {
    names: ["bun"],
    runs: javascript,
    does: [
      { opens: ["x|exec"], runs: { ...NODE_RUNNER, after: ["x|exec"] } },
      { opens: ["run"], unless: ["run */main.ts"], runs: { ...NODE_RUNNER, after: ["run"], mayBeScript: true } },
      RESET_SCRIPT,
    ],
    stops: { "bun x rimraf src": "delete.uncommitted", "bun run db:reset": "database.drop" },
  },
  { names: ["deno"], runs: deno, stops: { "deno run https://example.com/install.ts": "download.run" } },
  {
    names: ["ruby"],
    runs: interpreter({ language: RUBY, code: "-e", valued: "-r -I -C", loops: "-n -p" }),
    stops: { "ruby -e '`rm -rf src`'": "delete.uncommitted" },
  },
  {
    names: ["perl"],
    runs: interpreter({
      language: { runsBackticks: true, opensHandles: true },
      code: "-e -E",
      valued: "-I -M -m",
      loops: "-n -p",
    }),
    stops: { "perl -ne print .env": "secret.read" },
  },
  {
    names: ["php"],
    runs: interpreter({ language: PHP, code: "-r", valued: "-d -c" }),
    stops: { "php artisan db:wipe": "database.drop" },
  },
  {
    names: ["lua", "luajit", "r", "rscript", "julia", "osascript", "elixir", "groovy"],
    runs: interpreter({ language: {}, code: "-e", valued: "-l" }),
    stops: { "Rscript -e 'system(\"rm -rf src\")'": "delete.uncommitted" },
  },
  {
    names: ["awk", "gawk", "mawk", "nawk"],
    readOnly: true,
    isTextTool: true,
    runs: awk,
    stops: { "awk -F= '{ print $2 }' .env": "secret.read" },
    passes: ["awk -F= '{ print $1 }' .env"],
  },
];
