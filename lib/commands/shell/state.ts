import type { SyntaxNode } from "../../deps/unbash.ts";
import type { Effect, HiddenBy, Run } from "../effects.ts";
import { Scope } from "./scope.ts";

const MOST_NESTING = 64;
/** In characters. A command counts as about 125. */
const MOST_WORK = 25_000_000;
export const COMMAND_COST = 100;

/** What is known, part of the way through a command line. */
export class Shell {
  effects: Effect[] = [];
  scope = new Scope();
  functions = new Map<string, SyntaxNode>();
  /** The text of files that the line itself has written, and "" for its folders. */
  written = new Map<string, string>();
  /** The line's own symbolic links, and where they lead. */
  links = new Map<string, string>();
  /** The latest files that were loaded into the environment. */
  sourced: string[] = [];
  /** What `git config` and `git -c` have set, as NAME=value. */
  gitSettings: string[] = [];
  traps: string[] = [];
  /** Where the shell still is if the current statement's `cd` fails. */
  ifCdFails: string[] = [];
  /** The input of the command whose words are being expanded, which `tee >(…)` passes on. */
  piped = "";
  remote: string | undefined;
  /** The program that is being followed, and what hides the exit code of any that starts now. */
  running: Run | undefined;
  hiddenBy: HiddenBy | undefined;
  #depth = 0;
  #work = 0;

  /** These two lead back to the walker, for the modules that it is built from. */
  constructor(
    readonly walk: (node: SyntaxNode, stdin: string) => string,
    readonly evaluate: (code: string, stdin: string) => string,
  ) {}

  spend(work: number): void {
    this.#work += work;
    if (this.#work > MOST_WORK) throw new Error("the command expands to more than 200,000 commands or 25 MB of text");
  }

  hiding<T>(reason: HiddenBy | undefined, work: () => T): T {
    const outer = this.hiddenBy;
    this.hiddenBy = reason ?? outer;
    const result = work();
    this.hiddenBy = outer;
    return result;
  }

  nested<T>(work: () => T): T {
    if (++this.#depth > MOST_NESTING) throw tooDeep();
    const result = work();
    this.#depth--;
    return result;
  }

  /** Takes back some of the effects that were recorded from index `since` on. */
  retract(since: number, isVoid: (effect: Effect) => boolean): Effect[] {
    const recent = this.effects.splice(since);
    for (const effect of recent) if (!isVoid(effect)) this.effects.push(effect);
    return recent.filter(isVoid);
  }

  load(path: string): void {
    this.sourced = [...this.sourced.slice(-8), path];
  }
}

export const tooDeep = (): Error => new Error(`the command nests more than ${MOST_NESTING} levels deep`);
