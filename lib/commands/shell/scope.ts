import { UNKNOWN } from "../marks.ts";

/** How many possible values of one variable or word are followed. */
const MOST_VALUES = 16;

export function fewValues(values: string[]): string[] {
  const distinct = values.length > 1 ? [...new Set(values)] : values;
  return distinct.length > MOST_VALUES ? [...distinct.slice(0, MOST_VALUES - 1), UNKNOWN] : distinct;
}

export type ShellOption = "errexit" | "pipefail" | "xtrace" | "dotglob" | "shwordsplit" | "zsh";

interface Variable {
  values: string[];
  /** The depth of the shell that set it. */
  shell: number;
}
type Changes = Map<string, Variable | undefined>;

/** The values that the line has given each variable. The working directory is the variable `PWD`. */
export class Scope {
  #variables: Changes = new Map();
  #exported = new Set(["HOME", "PWD", "TMPDIR", "CLAUDE_PROJECT_DIR"]);
  /** What the innermost subshell or branch has replaced. */
  #replaced: Changes = new Map();
  #shell = 0;

  /** Gives the values of a variable that the line has not set. */
  readonly #inherited: (name: string) => string[];

  constructor(inherited: (name: string) => string[]) {
    this.#inherited = inherited;
  }

  /** Undefined unless the line has set it. */
  own(name: string): string[] | undefined {
    const variable = this.#variables.get(name);
    return variable && (variable.shell === this.#shell || this.#exported.has(name)) ? variable.values : undefined;
  }

  get(name: string): string[] {
    return this.own(name) ?? this.#inherited(name);
  }

  /** The variables that the line has set, or only those of them that it has exported. */
  names(onlyExported: boolean): string[] {
    return [...(onlyExported ? this.#exported : this.#variables.keys())].filter((name) => this.own(name));
  }

  /** Shell options are kept as variables that no script can name, so that subshells and branches treat them alike. */
  isOn(option: ShellOption): boolean {
    return this.own(`set -o ${option}`)?.join() === "on";
  }

  turn(option: ShellOption, on: boolean): void {
    this.set(`set -o ${option}`, [on ? "on" : "off"]);
  }

  set(name: string, values: string[]): void {
    if (!this.#replaced.has(name)) this.#replaced.set(name, this.#variables.get(name));
    this.#variables.set(name, { values: fewValues(values), shell: this.#shell });
  }

  export(name: string): void {
    this.#exported.add(name);
  }

  /** Runs `work`, undoes what it set, and returns that. */
  #undone(work: () => void): Changes {
    const outer = this.#replaced;
    this.#replaced = new Map();
    work();
    const made: Changes = new Map();
    for (const [name, before] of this.#replaced) {
      made.set(name, this.#variables.get(name));
      this.#variables.set(name, before);
    }
    this.#replaced = outer;
    return made;
  }

  subshell(work: () => string): string {
    let output = "";
    this.#undone(() => {
      output = work();
    });
    return output;
  }

  /** A new shell process, which sees only what was exported. */
  childShell(work: () => string): string {
    this.#shell++;
    const output = this.subshell(work);
    this.#shell--;
    return output;
  }

  /** Exactly one of the branches runs. Afterwards a variable may have its value from any of them. */
  oneOf(branches: (() => void)[]): void {
    const outcomes = new Map<string, string[][]>();
    for (const branch of branches) {
      for (const [name, variable] of this.#undone(branch)) {
        if (!outcomes.has(name)) outcomes.set(name, []);
        outcomes.get(name)?.push(variable?.values ?? []);
      }
    }
    for (const [name, values] of outcomes) {
      this.set(name, [...values.flat(), ...(values.length < branches.length ? this.get(name) : [])]);
    }
  }
}
