// Programs that run another command on this machine.

import { quoted } from "../../text/shell-word.ts";
import { DOWNLOAD, UNKNOWN } from "../marks.ts";
import type { Call, Program, Programs } from "./call.ts";
import { isListed, Options } from "./options.ts";

interface Wrapper {
  /** Its own options that take a value. */
  valued?: string;
  /** The subcommands that run something. */
  after?: RegExp;
  /** How many operands of its own come before the command. */
  skip?: number;
  /** Options whose value is shell code. */
  code?: string;
  /** Options whose value is the working directory. */
  folder?: string;
  /** Options with which it runs nothing. */
  inert?: string;
  /** It joins the command's words and gives them to a shell. */
  joins?: boolean;
  /** Without such a subcommand, it runs a program all the same, unless this matches: `pnpm rm` is not `rm`. */
  directlyUnless?: RegExp;
}

function wrapper(row: Wrapper): Program {
  const { valued = "", after, skip = 0, code = "", folder = "", inert = "", joins, directlyUnless } = row;
  return (call) => {
    const rounds: Options[] = [];
    let rest = call.args;
    const readOptions = () => {
      rounds.push(new Options(rest, `${valued} ${code} ${folder}`, { leading: true }));
      rest = rounds.at(-1)?.operands ?? [];
    };
    readOptions();
    const subcommand = after?.exec(rest.slice(0, 3).join(" "))?.[0];
    if (after && !subcommand && (!directlyUnless || directlyUnless.test(rest[0] ?? ""))) return undefined;
    for (let left = (subcommand?.split(" ").length ?? 0) + skip; left > 0; left--) {
      rest = rest.slice(1);
      readOptions();
    }
    if (rounds.some((options) => options.has(`--help --version ${inert}`))) return undefined;
    // What `pnpm test` and `bun run test` start is a script of the package.
    const mayBeScript = isListed("pnpm yarn bun", call.name) && !/(?:exec|dlx|x)$/.test(subcommand ?? "");
    if (call.shell.running) call.shell.running.wraps = !mayBeScript;
    const [cwd] = rounds.flatMap((options) => options.values(folder));
    const [script] = rounds.flatMap((options) => options.values(code));
    if (script !== undefined) return call.script([script, ...rest.map(quoted)].join(" "), { cwd });
    if (joins || (rest.length === 1 && /\s/.test(rest[0] ?? ""))) return call.script(rest.join(" "), { cwd });
    const start = rest.findIndex((word) => !/^\w+=|^-$/.test(word) && word !== UNKNOWN);
    if (start < 0) {
      if (call.name === "env") return call.printsEnvironment();
      return /^(?:sudo|doas|su|chroot)$/.test(call.name) ? call.script(call.stdin, { stdin: "" }) : undefined;
    }
    return call.run(rest.slice(start), { cwd, env: rest.slice(0, start) });
  };
}

function shell(call: Call): string | undefined {
  const args = call.args.map((arg, index) => (index < 4 ? arg.replace(/^\+(?=[a-zO]+$)/, "-") : arg));
  const options = new Options(args, "-o -O --rcfile --init-file --command", { leading: true });
  const [first, ...rest] = options.operands;
  if (options.has("-n --help --version")) return undefined;
  if (options.has("--command")) return call.script(options.value("--command") ?? "");
  if (call.shell.running) call.shell.running.wraps = options.has("-c");
  const errexit = options.has("-e") ? "set -e\n" : "";
  const env = rest.slice(0, 1).map((name) => `0=${name}`);
  if (options.has("-c")) return call.script(errexit + (first ?? ""), { args: rest.slice(1), env });
  if (first === undefined || options.has("-s"))
    return call.script(errexit + call.stdin, { stdin: "", args: options.operands });
  const code = options.has("-x -v") ? call.read(first) : call.contentOf(first);
  return code === UNKNOWN ? call.run(options.operands) : call.script(errexit + code, { args: rest });
}

function powershell(call: Call): string | undefined {
  const at = call.args.findIndex((arg) => /^[-/]c(?:ommand)?$/i.test(arg));
  const code = at < 0 ? call.stdin : call.args.slice(at + 1).join(" ");
  // `iex (…)` is `eval "$(…)"`.
  return call.script(code === "-" ? call.stdin : code.replace(/^(?:iex|invoke-expression) ?\(/i, "eval $("), {
    stdin: "",
  });
}

/** Each of these takes commands as its operands, or types them into a shell. */
function tmux(call: Call): undefined {
  const [action = "", ...args] = call.options("-L -S -f", { leading: true }).operands;
  const { operands } = new Options(args, "-s -t -n -c -x -y -e -F -l -p", { leading: true });
  if (/^(?:new|split|run|respawn|send)/.test(action))
    call.script(operands.filter((key) => !/^(?:Enter|C-\w)$/.test(key)).join(" "));
}

/** For programs with too many options to list. */
const runsAfterMarker: Program = (call) =>
  call.run(call.args.slice(call.args.findIndex((arg) => /^(?:--|-c|--command)$/.test(arg)) + 1 || call.args.length));

/** A program that loads .env files, and then prints from them or goes on as `runner`. */
function loadsEnv(runner: Program): Program {
  return (call) => {
    const options = call.options("-e -f -v -p");
    const files = options.has("-e -f") ? options.values("-e -f") : [".env"];
    const [action = ""] = options.operands;
    if (action === "get" || action === "list" || (!action && options.has("-p"))) return call.file("read", files);
    return call.withLoaded(files, () => runner(call));
  };
}

const NODE_RUNNER = { valued: "-p --package -w --workspace --filter -F", folder: "-C --dir --cwd --prefix" };
const PYTHON_RUNNER = "--with --from -p --python --project --group --extra --env-file --package --spec -n --name -e";

export const WRAPPERS: Programs = {
  "sh bash zsh dash ksh mksh ash fish csh tcsh nu xonsh yash": shell,
  "pwsh powershell cmd": powershell,
  "iex invoke-expression": (call) => call.script(call.stdin.includes(DOWNLOAD) ? DOWNLOAD : ""),
  "sudo doas run0 pkexec": wrapper({
    valued: "-u --user -g --group -h --host -p --prompt -C -r --role -t --type -T -U -R",
    folder: "-D --chdir",
    inert: "-l --list -v -V -K",
  }),
  su: (call) => call.script(call.options("-c --command -s --shell -g -G").value("-c --command") ?? call.stdin),
  runuser: wrapper({ valued: "-u --user -g -l -s", code: "-c --command" }),
  env: wrapper({ valued: "-u --unset -P -a --argv0", folder: "-C --chdir", code: "-S --split-string" }),
  command: (call) => (call.options("", { leading: true }).has("-v -V") ? call.args.at(-1) : wrapper({})(call)),
  "builtin nohup setsid busybox toybox unbuffer chronic noglob nocorrect fakeroot torsocks cross-env": wrapper({}),
  "eatmydata nodemon winpty rtk valgrind firejail catchsegv dbus-run-session xcrun pkgx ssh-agent": wrapper({}),
  wsl: wrapper({ valued: "-d --distribution -u --user --unregister", folder: "--cd" }),
  exec: wrapper({ valued: "-a" }),
  time: wrapper({ valued: "-f --format -o --output" }),
  "nice ionice": wrapper({ valued: "-n --adjustment -c --class --classdata" }),
  "timeout gtimeout": wrapper({ valued: "-s --signal -k --kill-after", skip: 1 }),
  "chrt taskset chroot gosu su-exec setuidgid faketime": wrapper({ skip: 1 }),
  "flock sg": wrapper({ valued: "-w --timeout -E", code: "-c --command", skip: 1 }),
  stdbuf: wrapper({ valued: "-i -o -e" }),
  "strace ltrace": wrapper({ valued: "-e -o -p -s -u -E -P" }),
  "caffeinate nsenter unshare prlimit systemd-run": wrapper({ valued: "-t -w --target --unit --property" }),
  "proxychains sshpass xvfb-run arch sandbox-exec": wrapper({ valued: "-f -p -s -n" }),
  script: wrapper({ code: "-c --command", skip: 1 }),
  watch: wrapper({ valued: "-n --interval -q", joins: true }),
  "entr watchexec": wrapper({ valued: "-e --exts -w --watch -i --ignore" }),
  screen: wrapper({ valued: "-S -p -c -t" }),
  tmux,
  "at batch": (call) => call.script(call.stdin, { stdin: "" }),
  "concurrently hyperfine"(call) {
    for (const code of call.options("-n -c -w -r").operands) call.script(code);
  },
  "npx bunx pnpx": wrapper({ ...NODE_RUNNER, code: "-c --call" }),
  npm: wrapper({ ...NODE_RUNNER, code: "-c --call", after: /^(?:exec|x)\b/ }),
  "pnpm yarn": wrapper({
    ...NODE_RUNNER,
    after: /^(?:workspace \S+(?: exec| run)?|workspaces foreach(?: exec)?|exec|dlx|run)(?= )/,
    directlyUnless: /^(?:rm|install|unlink|env|ls|ln|set)$/,
  }),
  bun: wrapper({ ...NODE_RUNNER, after: /^(?:x|run|exec)(?= )/ }),
  "shx corepack uvx": wrapper({ valued: "--from --with -p --python" }),
  "uv poetry pipenv pdm hatch pipx rye pixi conda mamba micromamba": wrapper({
    valued: PYTHON_RUNNER,
    folder: "--directory --cwd",
    after: /^(?:tool )?run\b/,
  }),
  "bundle rbenv pyenv asdf fnm opam stack composer lerna": wrapper({ after: /^exec\b/ }),
  "direnv aws-vault": wrapper({ after: /^exec\b/, skip: 1 }),
  "dotenv dotenv-cli": loadsEnv(wrapper({ valued: "-c -e -f -v", after: /^run\b/, directlyUnless: /^(?:un)?set$/ })),
  dotenvx: loadsEnv(runsAfterMarker),
  "mise op doppler infisical railway devbox nix chamber": runsAfterMarker,
  "nix-shell": (call) => call.script(call.options("--run --command").value("--run --command") ?? ""),
};
