import type { SyntaxNode } from "../../deps/unbash.ts";
import { runtime } from "../../system/runtime.ts";
import type { Effect, HiddenBy, Origin, Run } from "../effects.ts";
import { FIELD, tagFor, tagsIn, UNKNOWN, UNSET, UNSET_TMPDIR, VARYING, withoutMarks } from "../marks.ts";
import { Scope } from "./scope.ts";

const MOST_NESTING = 64;
/** In characters. A command counts as about 125. */
const MOST_WORK = 25_000_000;
export const COMMAND_COST = 100;
const POSITIONS = [..."123456789"];
/** Kept as variables that no script can name, so that they end with a subshell. */
const LOADED_FILES = "loaded files";
const EMPTY_ENVIRONMENT = "env -i";

export interface Remote {
  name: string;
  /** Set for a new container, which has nothing to lose but what is mounted in it. */
  mounts?: { source: string; target: string }[];
}

/** Where in the line the walk is. */
export interface Context {
  route: string;
  hiddenBy?: HiddenBy;
  /** The program that is being followed. */
  running?: Run;
  remote?: Remote;
  /** A file that a test has just found missing. */
  absent?: string;
  /** Where in the effects the current pipeline starts. */
  pipelineStart?: number;
  isBackground?: boolean;
}

/** Leads back to the walk, for the modules that it is built from. Each call returns what would be printed. */
export interface Walker {
  walk(node: SyntaxNode, stdin: string): string;
  evaluate(code: string, stdin: string): string;
  start(argv: string[], stdin: string, cwd: string): string;
}

/** Thrown for a line past the limits of nesting or size. */
export class PastLimit extends Error {}

export const tooDeep = (): Error => new PastLimit(`the command nests more than ${MOST_NESTING} levels deep`);

/** What is known, part of the way through a command line. */
export class Shell {
  readonly walker: Walker;
  readonly effects: Effect[] = [];
  readonly scope = new Scope((name) => [this.#inherited(name)]);
  context: Context = { route: "" };
  functions = new Map<string, SyntaxNode>();
  /** The text of files that the line itself has written, and "" for its folders. */
  written = new Map<string, string>();
  /** Those of the files whose text the line has spelled out. */
  authored = new Set<string>();
  /** The line's own symbolic links, and where they lead. */
  links = new Map<string, string>();
  /** What `git config` and `git -c` have set, as NAME=value. */
  gitSettings: string[] = [];
  traps: string[] = [];
  /** Where the shell still is if the current statement's `cd` fails. */
  ifCdFails: string[] = [];
  /** The input of the command whose words are being expanded, which `tee >(…)` passes on. */
  piped = "";
  #origins = new Map<string, Origin>();
  #tags = new Map<string, string>();
  #routes = 0;
  #depth = 0;
  #work = 0;

  constructor(walker: Walker) {
    this.walker = walker;
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work > MOST_WORK)
      throw new PastLimit("the command expands to more than 200,000 commands or 25 MB of text");
  }

  nested<T>(work: () => T): T {
    if (++this.#depth > MOST_NESTING) throw tooDeep();
    const result = work();
    this.#depth--;
    return result;
  }

  within<T>(changes: Partial<Context>, work: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = work();
    this.context = outer;
    return result;
  }

  hiding<T>(hiddenBy: HiddenBy | undefined, work: () => T): T {
    return hiddenBy ? this.within({ hiddenBy }, work) : work();
  }

  /** The route for commands that may not run, or may fail. What they save counts only for each other. */
  newRoute(): string {
    return `${this.context.route}${++this.#routes}.`;
  }

  /** The tag that marks text as coming from `origin`. */
  tag(origin: Origin): string {
    const key = JSON.stringify(origin);
    const tag = this.#tags.get(key) ?? tagFor(this.#tags.size);
    this.spend(key.length);
    this.#tags.set(key, tag);
    this.#origins.set(tag, origin);
    return tag;
  }

  originsOf(text: string): Origin[] {
    return tagsIn(text).flatMap((tag) => this.#origins.get(tag) ?? []);
  }

  /** The text reaches the conversation. */
  print(text: string): void {
    for (const origin of this.originsOf(text))
      if (origin.kind !== "listing") this.effects.push({ kind: "print", origin });
  }

  /** Loads files into the environment. */
  load(paths: string[]): void {
    if (paths.length === 0) return;
    this.scope.set(LOADED_FILES, [[...this.#loaded().slice(-8), ...paths].join(FIELD)]);
    this.scope.export(LOADED_FILES);
    if (this.scope.isOn("xtrace")) for (const path of paths) this.print(this.tag({ kind: "file", path }));
  }

  /** Loads the files that some text came from, as `export $(cat .env)` does. */
  loadFrom(text: string): void {
    this.load(this.originsOf(text).flatMap((origin) => (origin.kind === "file" ? origin.path : [])));
  }

  hasLoadedFiles(): boolean {
    return Boolean(this.scope.own(LOADED_FILES));
  }

  emptyEnvironment(): void {
    this.scope.set(EMPTY_ENVIRONMENT, ["on"]);
    this.scope.export(EMPTY_ENVIRONMENT);
  }

  #loaded(): string[] {
    return [...new Set(this.scope.own(LOADED_FILES)?.flatMap((list) => list.split(FIELD)))];
  }

  #environmentTag(part: { name: string } | { except: string[] }): string {
    const remote = this.context.remote?.name;
    const isInherited = !remote && !this.scope.own(EMPTY_ENVIRONMENT);
    return this.tag({ kind: "environment", ...part, loaded: this.#loaded(), isInherited, remote });
  }

  /** What `env` would print. `set` also prints the variables that are not exported. */
  environment(onlyExported = true): string {
    const own = this.scope.names(onlyExported).filter((name) => !name.includes(" "));
    const tags = own.flatMap((name) => this.scope.get(name).flatMap(tagsIn));
    return UNKNOWN + this.#environmentTag({ except: own }) + tags.join("");
  }

  #inherited(name: string): string {
    if (!/^[A-Za-z_]\w*$/.test(name)) return /^[\d@*]/.test(name) && name !== "0" ? UNSET : UNKNOWN;
    const value = runtime.env(name);
    if (!value && name === "TMPDIR") return UNSET_TMPDIR;
    if (!value && ["RANDOM", "BASHPID", "PPID", "UID"].includes(name)) return name === "RANDOM" ? VARYING : "1";
    // Any other value could be a credential, and would end up in a reason. An AWS key too may start with a slash.
    if (value && (name === "USER" || (value.startsWith("/") && !/^[\w/+]{40}$/.test(value))))
      return withoutMarks(value);
    return (value ? UNKNOWN : UNSET) + this.#environmentTag({ name });
  }

  setParameters(args: string[]): void {
    for (const [index, name] of POSITIONS.entries()) this.scope.set(name, [args[index] ?? ""]);
    for (const name of "@*") this.scope.set(name, [args.join(FIELD)]);
  }

  withParameters(args: string[], work: () => string): string {
    const before = [...POSITIONS, "@", "*"].map((name) => [name, this.scope.get(name)] as const);
    this.setParameters(args);
    const output = work();
    for (const [name, values] of before) this.scope.set(name, values);
    return output;
  }

  /** A trap runs last, with the variables as they are by then. */
  runTraps(since = 0): string {
    let output = "";
    while (this.traps.length > since) output += this.walker.evaluate(this.traps.pop() ?? "", "");
    return output;
  }
}
