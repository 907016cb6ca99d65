import { basename, join } from "../deps/path.ts";
import type { RuleId } from "../rules/index.ts";
import { fileInfo } from "../system/read-files.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";
import { clip } from "../text/shorten.ts";
import {
  type FileAction,
  type FileEffect,
  type FileOrigin,
  type GitChange,
  isRun,
  type Location,
  REMOTE_HOME,
  SCREENS,
} from "./effects.ts";
import { isUnknown, show, tagsIn, UNKNOWN, UNSET_TMPDIR, untagged } from "./marks.ts";
import { Options, type Syntax } from "./options.ts";
import { Arguments, type Condition } from "./phrases.ts";
import type { ShellOption } from "./shell/scope.ts";
import type { Remote, Shell } from "./shell/shell-state.ts";

/** Longer than any system accepts. */
const LONGEST_PATH = 4096;

/** How another program or shell is started. */
export interface Setting {
  stdin?: string;
  cwd?: string;
  remote?: Remote;
  /** Words of the form NAME=value. */
  env?: string[];
  /** Files of variables. */
  loads?: string[];
  /** It inherits no variables. */
  isBare?: boolean;
  /** A script's positional parameters. */
  args?: string[];
  /** A new shell's options. */
  turnedOn?: Partial<Record<ShellOption, boolean>>;
}

/** One run of a program, and the means to say what it does. */
export class Call {
  readonly shell: Shell;
  readonly argv: string[];
  readonly stdin: string;
  readonly cwd: string;
  readonly name: string;
  readonly args: string[];
  /** The tags of all that it has read, and that the programs which it started have printed. */
  seen = new Set<string>();
  #arguments: Arguments | undefined;

  constructor(shell: Shell, argv: string[], stdin: string, cwd: string) {
    this.shell = shell;
    this.argv = argv;
    this.stdin = stdin;
    this.cwd = cwd;
    // macOS finds `RM` as readily as `rm`.
    const name = basename(untagged(argv[0] ?? "")).toLowerCase();
    this.name = name.endsWith(".exe") ? name.slice(0, -".exe".length) : name;
    this.args = argv.slice(1);
  }

  /** The same call, in another folder or from one of its subcommands on. */
  from(cwd: string, argv = this.argv): Call {
    return Object.assign(new Call(this.shell, argv, this.stdin, cwd), { seen: this.seen });
  }

  /** The command as it was typed, to quote it. */
  get typed(): string {
    const words = this.shell.context.running?.argv ?? this.argv;
    const asWord = (word: string) => (/^[\w:=,*…./@+-]+$/.test(word) ? word : quotedIfNeeded(word));
    return clip(
      words
        .slice(0, 40)
        .map((word) => asWord(show(word.slice(0, 400))))
        .join(" "),
      400,
    );
  }

  options(valued?: string, syntax?: Syntax): Options {
    return new Options(this.args, valued, syntax);
  }

  meets(condition: Condition): boolean {
    this.#arguments ??= new Arguments(this.args);
    return this.#arguments.meet(condition);
  }

  /** From the working directory. A closing slash stays, because it makes a program follow a symbolic link. */
  resolve(given: string, from = this.cwd): string {
    const typed = untagged(given);
    // A drive is where WSL mounts it.
    const local = typed[1] === ":" && /^[C-Z]/.test(typed) ? `/mnt/${typed[0]}/${typed.slice(2)}` : typed;
    const path = local.slice(0, LONGEST_PATH).replace(/\/\.$/, "/");
    const start = path[0] ?? "";
    if (isUnknown(start) || start === UNSET_TMPDIR) return path;
    const full = start === "/" ? join(path) : isUnknown(from[0] ?? "") ? `${from}/${path}` : join(from, path);
    this.shell.spend(this.shell.links.size + full.length / 10);
    for (const [link, target] of this.shell.links) {
      if (full.startsWith(`${link}/`)) return target + full.slice(link.length);
    }
    return full;
  }

  isFolder(typed: string): boolean {
    const path = this.resolve(typed).replace(/(?<=.)\/$/, "");
    return this.shell.written.get(path) === "" || (!this.shell.context.remote && Boolean(fileInfo(path)?.isDirectory));
  }

  /** Where a path really is. In a new container, that is on a mount or nowhere that matters. */
  #locate(typed: string, recursive = false): Location[] {
    if (untagged(typed) === "" || typed === "-") return [];
    const path = this.resolve(typed);
    const { remote } = this.shell.context;
    if (!remote?.mounts) return [{ path, remote: remote?.name }];
    return remote.mounts.flatMap(({ source, target }): Location[] => {
      const isBelow = `${path}/`.startsWith(join(target, "/"));
      if (!isBelow && !(recursive && /^\/\W?$/.test(path))) return [];
      const isNamedVolume = /^\w/.test(source);
      return [
        isNamedVolume ? { path, remote: remote.name } : { path: source + (isBelow ? path.slice(target.length) : "") },
      ];
    });
  }

  file(kind: FileAction, paths: string | undefined | string[], more: Partial<FileEffect> = {}): undefined {
    const { route, absent } = this.shell.context;
    for (const location of [paths ?? []].flat().flatMap((path) => this.#locate(path, more.recursive))) {
      // Writing a file that is not there replaces nothing.
      const action = kind === "overwrite" && location.path === absent ? "append" : kind;
      this.shell.effects.push({ kind: action, ...location, route, ...more });
    }
  }

  /** What a file holds, as far as this command line tells. */
  contentOf(path: string): string {
    if (["-", "/dev/stdin", "/dev/fd/0"].includes(path)) return this.stdin;
    const content = path === "/dev/null" ? "" : (this.shell.written.get(this.resolve(path)) ?? UNKNOWN);
    this.shell.spend(content.length);
    return content;
  }

  /** A file's content, tagged so that it is known wherever it is printed. */
  read(path: string, how: Pick<FileOrigin, "sweep" | "revision"> = {}): string {
    this.file("read", path);
    const content = this.contentOf(path);
    const locations = isUnknown(content) && !path.startsWith("/dev/") ? this.#locate(path) : [];
    const except = this.shell.originsOf(path).flatMap((origin) => (origin.kind === "listing" ? origin.except : []));
    const tags = locations.map((location) => this.shell.tag({ kind: "file", ...location, ...how, except }));
    return this.#note(content.replace(UNKNOWN, UNKNOWN + tags.join("")));
  }

  /** The files one after another, or with none the standard input. */
  readInput(files: string[]): string {
    return files.length > 0 ? files.map((file) => this.read(file)).join("") : this.stdin;
  }

  /** Text goes into a file or to another machine. A single value may, and the content of a secret file may not. */
  save(text: string, to?: string): void {
    for (const origin of this.shell.originsOf(text)) {
      if (origin.kind === "file") this.shell.effects.push({ kind: "save", origin, to });
    }
  }

  /** Whole files among the arguments go to another machine, as in `--body "$(cat .env)"`. */
  publish(args: string[]): void {
    for (const origin of this.shell.originsOf(args.join(""))) {
      if (!origin.filters && (origin.kind === "file" || (origin.kind === "environment" && !origin.name)))
        this.shell.effects.push({ kind: "save", origin });
    }
  }

  /** Whether all that comes down the pipe is from text tools. */
  isFedText(since = this.shell.context.pipelineStart ?? this.shell.effects.length): boolean {
    return this.shell.effects
      .slice(since)
      .filter(isRun)
      .every((run) => run.isTextTool || run.wraps || run.hiddenBy === "substitution");
  }

  write(kind: FileAction, typed: string, content: string, isAuthored = false): void {
    const { shell } = this;
    const path = this.resolve(typed);
    if (SCREENS.includes(path)) shell.print(content);
    else if (path !== "/dev/null") this.save(content, path);
    this.file(kind, typed, { content, origins: shell.originsOf(content), isAuthored });
    const before = kind === "append" ? (shell.written.get(path) ?? (fileInfo(path)?.size ? `${UNKNOWN}\n` : "")) : "";
    shell.written.set(path, before + content || "\n");
    if (isAuthored) shell.authored.add(path);
    else shell.authored.delete(path);
  }

  git(change: GitChange): undefined {
    const { route, remote } = this.shell.context;
    this.shell.effects.push({ ...change, folder: this.cwd, remote: remote?.name, route });
  }

  harm(rule: RuleId, what: string, instead?: string): undefined {
    this.shell.effects.push({ kind: "harm", rule, what, instead });
  }

  /** What a program that prints a login would print. */
  credential(): string {
    return UNKNOWN + this.shell.tag({ kind: "credential", command: this.typed });
  }

  /** Says that this program only starts another. With `isReadOnly`, it changes no file of its own either. */
  wraps(isReadOnly = false): void {
    const { running } = this.shell.context;
    if (running) Object.assign(running, { wraps: true }, isReadOnly && { isReadOnly });
  }

  /** Takes back what the program's record says, for arguments with which it may change files after all. */
  mayWrite(): void {
    if (this.shell.context.running) this.shell.context.running.isReadOnly = false;
  }

  #note(text: string): string {
    for (const tag of tagsIn(text)) this.seen.add(tag);
    return text;
  }

  #within({ cwd, remote, env = [], loads = [], isBare }: Setting, work: (cwd: string) => string): string {
    const { shell } = this;
    const folder = remote ? untagged(cwd ?? REMOTE_HOME) : this.resolve(cwd ?? ".");
    const setUp = () => {
      shell.scope.set("PWD", [folder]);
      if (isBare) shell.emptyEnvironment();
      shell.load(loads.map((file) => this.resolve(file)));
      for (const pair of remote ? [`HOME=${REMOTE_HOME}`, ...env] : env) {
        const [name = "", ...value] = pair.split("=");
        if (value.length === 0) shell.loadFrom(pair);
        shell.scope.set(name, [value.join("=")]);
        shell.scope.export(name);
      }
      return shell.nested(() => work(folder));
    };
    return this.#note(shell.within(remote ? { remote } : {}, () => shell.scope.subshell(setUp)));
  }

  /** Starts another program. */
  run(argv: string[], setting: Setting = {}): string {
    const start = (cwd: string) => this.shell.walker.start(argv, setting.stdin ?? this.stdin, cwd);
    // `command cd x` changes this very shell.
    const changesNothing = !(
      setting.cwd ||
      setting.remote ||
      setting.isBare ||
      setting.env?.length ||
      setting.loads?.length
    );
    return changesNothing ? this.#note(this.shell.nested(() => start(this.cwd))) : this.#within(setting, start);
  }

  /** Starts another shell. */
  script(code: string, setting: Setting = {}): string {
    const { shell } = this;
    const evaluate = () => {
      for (const [option, on] of Object.entries(setting.turnedOn ?? {})) shell.scope.turn(option as ShellOption, on);
      const traps = shell.traps.length;
      return shell.walker.evaluate(code, setting.stdin ?? this.stdin) + shell.runTraps(traps);
    };
    const { args } = setting;
    return this.#within(setting, () =>
      shell.scope.childShell(() => (args ? shell.withParameters(args, evaluate) : evaluate())),
    );
  }
}
