// Interpreters, and how each is given its program.
import { basename } from "../../deps/path.ts";
import { DOWNLOAD } from "../marks.ts";
import type { Call, Program, Programs } from "./call.ts";
import { scanCode } from "./code.ts";

interface Interpreter {
  /** Options whose value is the program. */
  code: string;
  valued: string;
}

function runCode(call: Call, code: string, args: string[]): undefined {
  if (code.trimStart().startsWith(DOWNLOAD)) return call.harm("download.run", `${call.name} would run downloaded text`);
  scanCode(call, code, args);
}

function interpreter({ code, valued }: Interpreter): Program {
  return (call) => {
    const options = call.options(`${code} ${valued}`, { leading: true });
    const { operands } = options;
    const module = call.name.startsWith("py") ? call.args.indexOf("-m") : -1;
    if (module >= 0 && !options.has(code))
      return call.run(
        call.args.slice(module + 1).with(0, (call.args[module + 1] ?? "").replace(/^django$/, "django-admin")),
      );
    if (options.has(code)) {
      // Perl and Ruby loop over the files that they are given.
      if (/^(?:perl|ruby)/.test(call.name) && options.has("-n -p"))
        call.file(options.has("-i") ? "edit" : "read", operands);
      return runCode(call, options.values(code).join("\n"), operands);
    }
    if (options.has("--help --version -h -v -V --check")) return undefined;
    const [script = "-", ...args] = operands.slice(operands[0] === "run" ? 1 : 0);
    runCode(call, call.contentOf(script), args);
    // A framework's own command line, as in `php artisan db:wipe`.
    return /^(?:manage\.py|artisan|console|ace|rails|rake|rimraf|prisma)$/.test(basename(script))
      ? call.run(operands)
      : undefined;
  };
}

function awk(call: Call): undefined {
  const options = call.options("-F -v -f -i -e --source");
  const program = options.value("-e --source") ?? (options.has("-f") ? "" : options.operands.shift());
  call.file(
    options.value("-i") === "inplace" ? "edit" : "read",
    options.operands.filter((operand) => !/^\w+=/.test(operand)),
  );
  return runCode(call, program ?? "", []);
}

const node = interpreter({
  code: "-e --eval -p --print -pe",
  valued: "-r --require --import --input-type --env-file --loader",
});

export const INTERPRETERS: Programs = {
  "python pypy py ipython": interpreter({ code: "-c", valued: "-W -X" }),
  "node nodejs bun tsx ts-node": node,
  deno(call) {
    const [action, ...rest] = call.options().operands;
    if (action === "eval") runCode(call, rest[0] ?? "", []);
    if (action === "run" && rest[0] === "-") runCode(call, call.stdin, []);
  },
  ruby: interpreter({ code: "-e", valued: "-r -I -C" }),
  perl: interpreter({ code: "-e -E", valued: "-I -M -m" }),
  php: interpreter({ code: "-r", valued: "-d -c" }),
  "lua luajit rscript julia osascript": interpreter({ code: "-e", valued: "-l" }),
  "awk gawk mawk nawk": awk,
  "rails manage.py django-admin": (call) => {
    const [action, code] = call.options().operands;
    if (action === "runner" || action === "shell") runCode(call, code ?? call.stdin, []);
  },
};
