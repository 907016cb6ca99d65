// Interpreters, and how each is given its program.
import { basename } from "../../deps/path.ts";
import { DOWNLOAD } from "../marks.ts";
import type { Call, Program, Programs } from "./call.ts";
import { scanCode } from "./code.ts";

/** Scripts that are programs of their own, as in `php artisan db:wipe`. */
const COMMAND_LINES = /^(?:manage\.py|artisan|console|ace|rails|rake|rimraf|prisma|baton|main\.ts)$/;

function runCode(call: Call, code: string, args: string[]): undefined {
  if (code.trimStart().startsWith(DOWNLOAD)) return call.harm("download.run", `${call.name} would run downloaded text`);
  scanCode(call, code, args);
}

/** `code` lists the options whose value is the program. */
function interpreter(code: string, valued: string): Program {
  return (call) => {
    const options = call.options(`${code} ${valued}`, { leading: true });
    const { operands } = options;
    const module = call.name.startsWith("py") ? call.args.indexOf("-m") : -1;
    const [name = "", ...rest] = call.args.slice(module + 1);
    if (module >= 0 && !options.has(code)) return call.run([name === "django" ? "django-admin" : name, ...rest]);
    if (options.has(code)) {
      // Perl and Ruby loop over the files that they are given.
      if (/^(?:perl|ruby)/.test(call.name) && options.has("-n -p"))
        call.file(options.has("-i") ? "edit" : "read", operands);
      if (/(?:^|log\()process\.env\b/.test(options.value(code) ?? "")) call.file("read", options.values("--env-file"));
      return runCode(call, options.values(code).join("\n"), operands);
    }
    if (options.has("--help --version -h -v -V --check")) return undefined;
    const command = operands.slice(operands[0] === "run" ? 1 : 0);
    const [script = "-", ...args] = command;
    runCode(call, call.contentOf(script), args);
    return COMMAND_LINES.test(basename(script)) ? call.run(command) : undefined;
  };
}

function awk(call: Call): undefined {
  const options = call.options("-F -v -f -i -e --source");
  const program = options.value("-e --source") ?? (options.has("-f") ? "" : options.operands.shift());
  const files = options.operands.filter((operand) => !/^\w+=/.test(operand));
  call.file(options.value("-i") === "inplace" ? "edit" : "read", files);
  return runCode(call, program ?? "", []);
}

export const INTERPRETERS: Programs = {
  "python pypy py ipython": interpreter("-c", "-W -X"),
  "node nodejs bun tsx ts-node": interpreter(
    "-e --eval -p --print -pe",
    "-r --require --import --input-type --env-file --loader",
  ),
  deno(call) {
    const [action, script = "", ...args] = call.options().operands;
    if (action === "eval") runCode(call, script, args);
    else if (action === "run") runCode(call, /^https?:/.test(script) ? DOWNLOAD : call.contentOf(script), args);
    if (action === "run" && COMMAND_LINES.test(basename(script))) call.run([script, ...args]);
  },
  ruby: interpreter("-e", "-r -I -C"),
  perl: interpreter("-e -E", "-I -M -m"),
  php: interpreter("-r", "-d -c"),
  "lua luajit r rscript julia osascript elixir groovy": interpreter("-e", "-l"),
  "awk gawk mawk nawk": awk,
  "rails manage.py django-admin artisan": (call) => {
    const options = call.options("--execute");
    const [action = "", code = options.value("--execute")] = options.operands;
    if (/^(?:runner|shell|tinker)$/.test(action)) runCode(call, code ?? call.stdin, []);
  },
};
