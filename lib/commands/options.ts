export interface Syntax {
  /** Options end at the first operand, as for a wrapper. */
  leading?: boolean;
  /** Long options that may be abbreviated, in order of preference. */
  long?: string;
}

export const isListed = (list: string, word: string): boolean =>
  list.includes(word) && ` ${list} `.includes(` ${word} `);

/** Arguments as getopt reads them. `valued` lists the options that take a value, with spaces between. */
export class Options {
  operands: string[] = [];
  /** How many operands came before `--`. Undefined without one. */
  dashesAt: number | undefined;
  #given: [name: string, value: string][] = [];

  constructor(args: string[], valued = "", { leading = false, long = "" }: Syntax = {}) {
    const takesValue = (name: string) => isListed(valued, name);
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] ?? "";
      const hasEnded = this.dashesAt !== undefined || (leading && this.operands.length > 0);
      if (hasEnded || arg[0] !== "-" || arg === "-") this.operands.push(arg);
      else if (arg === "--") this.dashesAt = this.operands.length;
      else if (
        arg.startsWith("--") ||
        (arg.length > 2 && arg.slice(2) !== "=" && takesValue(arg.split("=")[0] ?? ""))
      ) {
        const [typed = "", ...value] = arg.split("=");
        const name = long.split(" ").find((full) => full.startsWith(typed)) ?? typed;
        this.#given.push([name, value.length === 0 && takesValue(name) ? (args[++index] ?? "") : value.join("=")]);
      } else {
        for (let at = 1; at < arg.length; at++) {
          const name = `-${arg[at]}`;
          this.#given.push([name, takesValue(name) ? arg.slice(at + 1) || (args[++index] ?? "") : ""]);
          if (takesValue(name)) break;
        }
      }
    }
  }

  values(names: string): string[] {
    return this.#given.filter(([name]) => isListed(names, name)).map(([, value]) => value);
  }

  value(names: string): string | undefined {
    return this.values(names).at(-1);
  }

  /** A later `--no-NAME` takes back the first long option among `names`, with its other spellings. */
  has(names: string): boolean {
    const negation = `--no-${names.split("--")[1]?.trim()}`;
    const last = this.#given.findLast(
      ([name, value]) => name === negation || (isListed(names, name) && value !== "false"),
    );
    return last !== undefined && last[0] !== negation;
  }
}
