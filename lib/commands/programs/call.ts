import type { RuleId } from "../../config/sections/guard.ts";
import { basename, join } from "../../deps/path.ts";
import { infoOf } from "../disk.ts";
import type { FileAction, FileEffect, GitChange } from "../effects.ts";
import { isUnknown, UNKNOWN, UNSET_TMPDIR } from "../marks.ts";
import { runTraps, withParameters } from "../shell/builtins.ts";
import type { Shell } from "../shell/state.ts";
import { Options, type Syntax } from "./options.ts";

/** Records a program's effects on `call`, and returns what it would print, where that is known. */
// biome-ignore lint/suspicious/noConfusingVoidType: most programs print nothing of interest
export type Program = (call: Call) => string | undefined | void;
/** A key may hold several names, with spaces between. */
export type Programs = Record<string, Program>;

/** The output of `git show`: a file as it was, without the changes made since. */
export const FROM_GIT = `${UNKNOWN}(from git)`;
/** Longer than any system accepts. */
const LONGEST_PATH = 4096;

export interface Setting {
  stdin?: string;
  cwd?: string;
  /** Runs on this other machine or container. */
  remote?: string;
  /** Words of the form NAME=value. */
  env?: string[];
  /** A script's positional parameters. */
  args?: string[];
}

/** One run of a program, and the means to say what it does. */
export class Call {
  readonly name: string;
  readonly args: string[];

  constructor(
    readonly shell: Shell,
    readonly argv: string[],
    readonly stdin: string,
    readonly cwd: string,
    private readonly dispatch: (call: Call) => string,
  ) {
    // macOS finds `RM` as readily as `rm`.
    this.name = basename(argv[0] ?? "")
      .toLowerCase()
      .replace(/\.exe$/, "");
    this.args = argv.slice(1);
  }

  /** The same call, started in another folder. */
  from(cwd: string, argv = this.argv): Call {
    return new Call(this.shell, argv, this.stdin, cwd, this.dispatch);
  }

  options(valued?: string, syntax?: Syntax): Options {
    return new Options(this.args, valued, syntax);
  }

  /** From the working directory. A closing slash stays, because it makes a program follow a symbolic link. */
  resolve(typed: string, from = this.cwd): string {
    // A drive is where WSL mounts it.
    const local = typed[1] === ":" && /^[C-Z]/.test(typed) ? `/mnt/${typed[0]}/${typed.slice(2)}` : typed;
    const path = local.slice(0, LONGEST_PATH).replace(/\/\.$/, "/");
    const start = path[0] ?? "";
    if (isUnknown(start) || start === UNSET_TMPDIR) return path;
    const full = start === "/" ? join(path) : isUnknown(from[0] ?? "") ? `${from}/${path}` : join(from, path);
    this.shell.spend(this.shell.links.size + full.length / 10);
    for (const [link, target] of this.shell.links)
      if (full.startsWith(`${link}/`)) return target + full.slice(link.length);
    return full;
  }

  isFolder(typed: string): boolean {
    const path = this.resolve(typed).replace(/(?<=.)\/$/, "");
    return this.shell.written.get(path) === "" || (!this.shell.remote && Boolean(infoOf(path)?.isDirectory));
  }

  file(kind: FileAction, paths: string | undefined | string[], more: Partial<FileEffect> = {}): undefined {
    for (const path of [paths ?? []].flat()) {
      if (path === "" || path === "-") continue;
      this.shell.effects.push({ kind, path: this.resolve(path), remote: this.shell.remote, ...more });
    }
  }

  /** What a file holds, as far as this command line tells. */
  contentOf(path: string): string {
    if (/^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/.test(path)) return this.stdin;
    const content = path === "/dev/null" ? "" : (this.shell.written.get(this.resolve(path)) ?? UNKNOWN);
    this.shell.spend(content.length);
    return content;
  }

  read(path: string): string {
    this.file("read", path);
    return this.contentOf(path);
  }

  write(kind: FileAction, path: string, content: string): void {
    this.file(kind, path);
    const before = kind === "append" ? (this.shell.written.get(this.resolve(path)) ?? "") : "";
    this.shell.written.set(this.resolve(path), before + content || "\n");
  }

  git(change: GitChange): undefined {
    this.shell.effects.push({ ...change, folder: this.cwd, remote: this.shell.remote });
  }

  harm(rule: RuleId, what: string): undefined {
    this.shell.effects.push({ kind: "harm", rule, what });
  }

  /** Runs `work` with these files loaded into the environment. */
  withLoaded<T>(files: string[], work: () => T): T {
    const before = this.shell.sourced;
    for (const file of files) this.shell.load(this.resolve(file));
    const result = work();
    this.shell.sourced = before;
    return result;
  }

  /** Printing the environment shows what was loaded into it. */
  printsEnvironment(): undefined {
    return this.file("read", this.shell.sourced, { remote: undefined });
  }

  #within({ cwd, remote, env = [] }: Setting, work: (cwd: string) => string): string {
    const { shell } = this;
    const outer = shell.remote;
    const folder = remote ? (cwd ?? "/remote-home") : this.resolve(cwd ?? ".");
    shell.remote = remote ?? outer;
    const output = shell.scope.subshell(() => {
      shell.scope.set("PWD", [folder]);
      for (const pair of remote ? ["HOME=/remote-home", ...env] : env) {
        const [name = "", ...value] = pair.split("=");
        shell.scope.set(name, [value.join("=")]);
        shell.scope.export(name);
      }
      return shell.nested(() => work(folder));
    });
    shell.remote = outer;
    return output;
  }

  /** Starts another program. */
  run(argv: string[], setting: Setting = {}): string {
    const start = (cwd: string) =>
      this.dispatch(new Call(this.shell, argv, setting.stdin ?? this.stdin, cwd, this.dispatch));
    const changesNothing = !setting.cwd && !setting.remote && !setting.env?.length;
    return changesNothing ? this.shell.nested(() => start(this.cwd)) : this.#within(setting, start);
  }

  /** Starts another shell. */
  script(code: string, setting: Setting = {}): string {
    const { shell } = this;
    const evaluate = () => {
      const traps = shell.traps.length;
      const output = shell.evaluate(code, setting.stdin ?? this.stdin);
      runTraps(shell, traps);
      return output;
    };
    return this.#within(setting, () =>
      shell.scope.childShell(() => (setting.args ? withParameters(shell, setting.args, evaluate) : evaluate())),
    );
  }
}
