// Git's own options and aliases, and the subcommands that touch more than the work tree.
import { join } from "../../deps/path.ts";
import { findRepository } from "../../git/repository.ts";
import { readText } from "../../system/files.ts";
import { unlessUnreadable } from "../disk.ts";
import { TOKEN, UNKNOWN } from "../marks.ts";
import { type Call, FROM_GIT, quoted } from "./call.ts";
import { CHANGED, type GitCall, type Subcommands, WORK_TREE } from "./git-work-tree.ts";
import { Options } from "./options.ts";

const NEVER_ALIASES = /^(?:status|fetch|pull|remote|tag|init|clone|rev-list|merge-base|describe)$/;
const GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source";
const PUSH_OPTIONS = "--force --force-with-lease --force-if-includes --delete --mirror --prune --dry-run";

function push({ call, args, settings }: GitCall): void {
  const options = new Options(args, "-o --push-option --repo --receive-pack --exec", { long: PUSH_OPTIONS });
  if (options.has("-n --dry-run")) return;
  const configured = settings.flatMap((setting) => /^remote\..*\.push=(.*)/i.exec(setting)?.[1] ?? []);
  const refs = [...options.operands, ...configured];
  const what = `git push ${options.operands.join(" ")}`.trim();
  const mirrors =
    options.has("--mirror") || settings.some((setting) => /^remote\..*\.mirror(?:=(?:true|yes|on|1))?$/i.test(setting));
  if (options.has("-f --force") || mirrors || refs.some((ref) => ref.startsWith("+"))) {
    call.harm("git.force-push", `a forced \`${what}\` replaces the remote's commits`);
  } else if (options.has("--force-with-lease")) {
    call.harm("git.force-with-lease", `\`${what}\` with a lease still replaces the remote's commits`);
  }
  if (options.has("-d --delete") || options.has("--prune") || refs.some((ref) => /^\+?:./.test(ref))) {
    call.harm("git.delete-remote", `\`${what}\` deletes from the remote`);
  }
}

function show({ call, args }: GitCall): string | undefined {
  const options = new Options(args, "-S -G -n -e -L --grep --author --format --since --output");
  call.file("overwrite", options.value("--output"));
  if (options.has("--stat --name-only --name-status --numstat --quiet -s -t")) return undefined;
  for (const operand of options.operands) call.file("read", operand.replace(/^[^:]*:(?:\d:)?(?![!^(])/, ""));
  return options.operands.some((operand) => operand.includes(":")) ? FROM_GIT : undefined;
}

const erasesHistory = (when: RegExp) => (git: GitCall) => {
  const line = [git.name, ...git.args].join(" ");
  if (when.test(line) && !/ (?:-n|--dry-run|--analyze)\b/.test(line)) {
    git.call.harm("git.erase-history", `\`git ${git.name}\` removes commits, or the means to get them back`);
  }
};

const emitterFor =
  ({ shell, cwd }: Call): GitCall["emit"] =>
  (effect) =>
    void shell.effects.push({ folder: cwd, remote: shell.remote, ...effect });

function runsOption({ call, args }: GitCall): void {
  for (const code of new Options(args, "-x --exec --extcmd").values("-x --exec --extcmd")) call.script(code);
}

const SUBCOMMANDS: Subcommands = {
  ...WORK_TREE,
  push,
  "send-pack": push,
  show,
  "cat-file": show,
  diff(git) {
    show(git);
    return CHANGED;
  },
  blame: show,
  log: (git) => (git.args.some((arg) => arg === "-p" || arg === "--patch") ? void show(git) : undefined),
  grep: ({ call, args }) => call.run(["grep", ...args.filter((arg) => arg !== "--")], { stdin: UNKNOWN }),
  reflog: erasesHistory(/^reflog (?:expire|delete|drop)/),
  gc: erasesHistory(/--prune=(?:now|all)/),
  prune: erasesHistory(/^/),
  "filter-branch": erasesHistory(/^/),
  "filter-repo": erasesHistory(/^/),
  "update-ref": ({ args, emit }) => {
    const options = new Options(args, "-m");
    const [ref = ""] = options.has("-d") ? options.operands : [];
    if (ref === "refs/stash") emit({ kind: "drop-stash" });
    if (ref.startsWith("refs/heads/")) emit({ kind: "delete-branch", branches: [ref.slice("refs/heads/".length)] });
  },
  branch({ args, emit }) {
    const options = new Options(args, "", { long: "--delete --force" });
    const isForced = options.has("-D") || (options.has("-d --delete") && options.has("-f --force"));
    if (isForced && !options.has("-r --remotes")) emit({ kind: "delete-branch", branches: options.operands });
  },
  "rev-parse": ({ call, args }) => {
    const repository = call.shell.remote ? undefined : unlessUnreadable(() => findRepository(call.cwd));
    if (args.includes("--show-toplevel")) return repository?.worktree;
    return args.some((arg) => /^--(?:absolute-)?git-(?:common-)?dir$/.test(arg)) ? repository?.gitDir : undefined;
  },
  bisect: ({ call, args }) => (args[0] === "run" ? call.run(args.slice(1)) : undefined),
  rebase: runsOption,
  difftool: runsOption,
  archive: ({ call, args }) => call.file("overwrite", new Options(args, "-o --output").value("-o --output")),
  credential: ({ args }) => (args[0] === "fill" ? TOKEN : undefined),
  "ls-files": ({ args }) => (new Options(args).has("-m --modified") ? CHANGED : undefined),
  config({ call, args }) {
    const [key = "", value] = new Options(args).operands.filter((word) => word !== "set");
    if (value !== undefined) call.shell.gitSettings = [...call.shell.gitSettings.slice(-20), `${key}=${value}`];
  },
  submodule({ call, args, emit }) {
    const [action, ...rest] = new Options(args, "", { leading: true }).operands;
    const options = new Options(rest, "", { leading: action === "foreach" });
    if (action === "foreach") call.script(options.operands.join(" "));
    else if (options.has("-f --force") && (action === "deinit" || action === "update")) {
      const modules = unlessUnreadable(() => readText(call.resolve(".gitmodules")))?.match(/(?<=path = ).+/g) ?? [];
      const paths = options.operands.length > 0 ? options.operands : modules;
      emit({ kind: "discard", work: ["unstaged"], paths: paths.map((path) => call.resolve(path)) });
    }
  },
  worktree({ call, args }) {
    const options = new Options(args, "", { long: "--force" });
    const [action, folder] = options.operands;
    if (action === "remove" && folder && options.has("-f --force"))
      emitterFor(call.from(call.resolve(folder)))({
        kind: "discard",
        work: ["staged", "unstaged", "untracked"],
        paths: [call.resolve(folder)],
      });
  },
};

function aliasOf(call: Call, name: string, settings: string[]): string | undefined {
  const given = settings.findLast((setting) => setting.toLowerCase().startsWith(`alias.${name.toLowerCase()}=`));
  if (given || !/^[\w-]+$/.test(name) || NEVER_ALIASES.test(name)) return given?.slice(given.indexOf("=") + 1);
  const [home = ""] = call.shell.scope.get("HOME");
  return unlessUnreadable(() => {
    const files = [
      join(findRepository(call.cwd)?.commonDir ?? home, "config"),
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

export function git(outer: Call): string | undefined {
  const options = outer.options(GLOBAL_VALUED, { leading: true });
  const [name = "", ...args] = options.operands;
  const variable = (key: string) => outer.shell.scope.get(key)[0] ?? "";
  const inherited = Array.from(
    { length: Math.min(Number(variable("GIT_CONFIG_COUNT")), 20) },
    (_, at) => `${variable(`GIT_CONFIG_KEY_${at}`)}=${variable(`GIT_CONFIG_VALUE_${at}`)}`,
  );
  const settings = [...outer.shell.gitSettings, ...inherited, ...options.values("-c")];
  const fromEnv = variable("GIT_WORK_TREE");
  const workTree = options.value("--work-tree") ?? (/^[\w./]/.test(fromEnv) ? fromEnv : ".");
  const call = outer.from(
    [...options.values("-C"), workTree].reduce((from, step) => outer.resolve(step || ".", from), outer.cwd),
  );
  if (args[0] === "-h" || (args.at(-1) === "-h" && args.every((arg) => /^--?\w/.test(arg)))) return undefined;
  for (const setting of options.values("-c"))
    call.script(/^core\.(?:pager|editor|sshCommand)=(.*)/is.exec(setting)?.[1] ?? "");
  if (Object.hasOwn(SUBCOMMANDS, name))
    return SUBCOMMANDS[name]?.({ call, name, args, settings, emit: emitterFor(call) }) ?? undefined;
  const alias = aliasOf(call, name, settings);
  if (!alias) return undefined;
  const others = settings
    .filter((setting) => !setting.startsWith(`alias.${name}=`))
    .map((setting) => `-c ${quoted(setting)}`);
  const start = alias.startsWith("!") ? alias.slice(1) : `git ${others.join(" ")} ${alias}`;
  return call.script(`${start} ${args.map(quoted).join(" ")}`, { cwd: call.cwd });
}
