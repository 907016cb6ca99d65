// Git's own options and aliases, and the subcommands that touch more than the work tree.
import { join } from "../../deps/path.ts";
import { findRepository } from "../../git/repository.ts";
import { readText } from "../../system/files.ts";
import { quoted } from "../../text/shell-word.ts";
import { unlessUnreadable } from "../disk.ts";
import { TOKEN, UNKNOWN } from "../marks.ts";
import { type Call, FROM_GIT, type Program, type Programs } from "./call.ts";
import { CHANGED, WORK_TREE } from "./git-work-tree.ts";
import { Options } from "./options.ts";

const NEVER_ALIASES = /^(?:status|fetch|pull|remote|tag|init|clone|rev-list|merge-base|describe)$/;
const GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source";
const PUSH_OPTIONS = "--force --force-with-lease --force-if-includes --delete --mirror --prune --dry-run";

function push(call: Call): void {
  const options = call.options("-o --push-option --repo --receive-pack --exec", { long: PUSH_OPTIONS });
  if (options.has("-n --dry-run")) return;
  const configured = call.shell.gitSettings.flatMap((setting) => /^remote\..*\.push=(.*)/i.exec(setting)?.[1] ?? []);
  const refs = [...options.operands, ...configured];
  const what = `git push ${options.operands.join(" ")}`.trim();
  const mirrors =
    options.has("--mirror") ||
    call.shell.gitSettings.some((setting) => /^remote\..*\.mirror(?:=(?:true|yes|on|1))?$/i.test(setting));
  if (options.has("-f --force") || mirrors || refs.some((ref) => ref.startsWith("+"))) {
    call.harm("git.force-push", `a forced \`${what}\` replaces the remote's commits`);
  } else if (options.has("--force-with-lease")) {
    call.harm("git.force-with-lease", `\`${what}\` with a lease still replaces the remote's commits`);
  }
  if (options.has("-d --delete") || options.has("--prune") || refs.some((ref) => /^\+?:./.test(ref))) {
    call.harm("git.delete-remote", `\`${what}\` deletes from the remote`);
  }
}

function show(call: Call): string | undefined {
  const options = call.options("-S -G -n -e -L --grep --author --format --since --output");
  call.file("overwrite", options.value("--output"));
  if (options.has("--stat --name-only --name-status --numstat --quiet -s -t")) return undefined;
  for (const operand of options.operands) call.file("read", operand.replace(/^[^:]*:(?:\d:)?(?![!^(])/, ""));
  return options.operands.some((operand) => operand.includes(":")) ? FROM_GIT : undefined;
}

const erasesHistory = (when: RegExp) => (call: Call) => {
  const line = [call.name, ...call.args].join(" ");
  if (when.test(line) && !/ (?:-n|--dry-run|--analyze)\b/.test(line)) call.git({ kind: "erase-history" });
};

function runsOption(call: Call): void {
  for (const code of call.options("-x --exec --extcmd").values("-x --exec --extcmd")) call.script(code);
}

const SUBCOMMANDS: Programs = {
  ...WORK_TREE,
  push,
  "send-pack": push,
  show,
  "cat-file": show,
  diff(call) {
    show(call);
    return CHANGED;
  },
  blame: show,
  log: (call) => (call.args.some((arg) => arg === "-p" || arg === "--patch") ? void show(call) : undefined),
  grep: (call) => call.run(["grep", ...call.args.filter((arg) => arg !== "--")], { stdin: UNKNOWN }),
  reflog: erasesHistory(/^reflog (?:expire|delete|drop)/),
  gc: erasesHistory(/--prune=(?:now|all)/),
  prune: erasesHistory(/^/),
  "filter-branch": erasesHistory(/^/),
  "filter-repo": erasesHistory(/^/),
  "update-ref": (call) => {
    const options = call.options("-m");
    const [ref = ""] = options.has("-d") ? options.operands : [];
    if (ref === "refs/stash") call.git({ kind: "drop-stash" });
    if (ref.startsWith("refs/heads/")) call.git({ kind: "delete-branch", branches: [ref.slice("refs/heads/".length)] });
  },
  branch(call) {
    const options = call.options("", { long: "--delete --force" });
    const isForced = options.has("-D") || (options.has("-d --delete") && options.has("-f --force"));
    if (isForced && !options.has("-r --remotes")) call.git({ kind: "delete-branch", branches: options.operands });
  },
  "rev-parse": (call) => {
    const repository = call.shell.remote ? undefined : unlessUnreadable(() => findRepository(call.cwd));
    if (call.args.includes("--show-toplevel")) return repository?.worktree;
    return call.args.some((arg) => /^--(?:absolute-)?git-(?:common-)?dir$/.test(arg)) ? repository?.gitDir : undefined;
  },
  bisect: (call) => (call.args[0] === "run" ? call.run(call.args.slice(1)) : undefined),
  rebase: runsOption,
  difftool: runsOption,
  archive: (call) => call.file("overwrite", call.options("-o --output").value("-o --output")),
  credential: (call) => (call.args[0] === "fill" ? TOKEN : undefined),
  "ls-files": (call) => (call.options().has("-m --modified") ? CHANGED : undefined),
  config(call) {
    const [key = "", value] = call.options().operands.filter((word) => word !== "set");
    if (value !== undefined) call.shell.gitSettings = [...call.shell.gitSettings.slice(-20), `${key}=${value}`];
  },
  submodule(call) {
    const [action, ...rest] = call.options("", { leading: true }).operands;
    const options = new Options(rest, "", { leading: action === "foreach" });
    if (action === "foreach") call.script(options.operands.join(" "));
    else if (options.has("-f --force") && (action === "deinit" || action === "update")) {
      const modules = unlessUnreadable(() => readText(call.resolve(".gitmodules")))?.match(/(?<=path = ).+/g) ?? [];
      const paths = options.operands.length > 0 ? options.operands : modules;
      call.git({ kind: "discard", work: ["unstaged"], paths: paths.map((path) => call.resolve(path)) });
    }
  },
  worktree(call) {
    const options = call.options("", { long: "--force" });
    const [action, folder] = options.operands;
    if (action !== "remove" || !folder || !options.has("-f --force")) return;
    const path = call.resolve(folder);
    call.from(path).git({ kind: "discard", work: ["staged", "unstaged", "untracked"], paths: [path] });
  },
};

function aliasOf({ name, cwd, shell }: Call): string | undefined {
  const given = shell.gitSettings.findLast((setting) => setting.toLowerCase().startsWith(`alias.${name}=`));
  if (given || !/^[\w-]+$/.test(name) || NEVER_ALIASES.test(name)) return given?.slice(given.indexOf("=") + 1);
  const [home = ""] = shell.scope.get("HOME");
  return unlessUnreadable(() => {
    const files = [
      join(findRepository(cwd)?.commonDir ?? home, "config"),
      join(home, ".gitconfig"),
      join(home, ".config/git/config"),
    ];
    const sections = files.flatMap((file) =>
      (readText(file) ?? "").split(/^[ \t]*\[/m).filter((text) => /^alias\]/i.test(text)),
    );
    const value = new RegExp(`^[ \\t]*${name}[ \\t]*=[ \\t]*(.+)`, "im").exec(sections.join("\n"))?.[1];
    return value?.trim().replace(/^"(.*)"$/, (_, inner: string) => inner.replace(/\\(.)/g, "$1"));
  });
}

function subcommand(call: Call): ReturnType<Program> {
  const { name, args, shell } = call;
  if (Object.hasOwn(SUBCOMMANDS, name)) return SUBCOMMANDS[name]?.(call);
  const alias = aliasOf(call);
  if (!alias) return undefined;
  // Git ignores an alias that has the name of one of its commands, so `log = log -p` is no loop.
  shell.gitSettings = [...shell.gitSettings, `alias.${name}=`];
  return call.script(`${alias.startsWith("!") ? alias.slice(1) : `git ${alias}`} ${args.map(quoted).join(" ")}`);
}

export function git(call: Call): ReturnType<Program> {
  const { shell } = call;
  const options = call.options(GLOBAL_VALUED, { leading: true });
  const [name, ...args] = options.operands;
  if (args[0] === "-h" || (args.at(-1) === "-h" && args.every((arg) => /^--?\w/.test(arg)))) return undefined;
  const variable = (key: string) => shell.scope.get(`GIT_${key}`)[0] ?? "";
  const inherited = (_: unknown, at: number) => `${variable(`CONFIG_KEY_${at}`)}=${variable(`CONFIG_VALUE_${at}`)}`;
  const length = Math.min(Number(variable("CONFIG_COUNT")), 20);
  const given = [...Array.from({ length }, inherited), ...options.values("-c")];
  for (const setting of given) call.script(/^core\.(?:pager|editor|sshCommand)=(.*)/is.exec(setting)?.[1] ?? "");
  const workTree = options.value("--work-tree") ?? (/^[\w./]/.test(variable("WORK_TREE")) ? variable("WORK_TREE") : "");
  const cwd = [...options.values("-C"), workTree].reduce((from, step) => call.resolve(step || ".", from), call.cwd);

  const before = shell.gitSettings;
  shell.gitSettings = [...before, ...given];
  const output = subcommand(call.from(cwd, options.operands));
  if (name !== "config") shell.gitSettings = before;
  return output;
}
