// Just enough of Python, JavaScript, Ruby, Perl, PHP and awk to work out the paths and commands in a one-liner.

import type { Call } from "../call.ts";
import { FIELD, UNKNOWN, wildcards } from "../marks.ts";

const STRING_FORMS = [
  /(?:\b[rbfu]{1,2})?(?:""".*?(?:"""|$)|'''.*?(?:'''|$))/,
  /(?:\b[rbfu]{1,2})?(?:"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)/,
  /`[^`]*`?/,
  /(?:%[xqQ]|\bq[xqw]?)(?:\([^)]*\)?|\{[^}]*\}?)/,
];
const COMMENT_FORMS = [/(?<=^|\s)(?:#|\/\/)[^\n]*/, /(?<=^|\s)\/\*.*?(?:\*\/|$)/];
const TEXT_OR_COMMENT = new RegExp([...STRING_FORMS, ...COMMENT_FORMS].map(({ source }) => source).join("|"), "gs");
/** Functions whose arguments make up a path. */
const PATH_FUNCTIONS = [
  "join",
  "resolve",
  "Path",
  "Pathname",
  "str",
  "expanduser",
  "expand_path",
  "expandvars",
  "abspath",
  "realpath",
  "normpath",
  "glob",
  "iglob",
  "split",
];
const LONGEST_EXPRESSION = 600;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };

/** A program with its comments gone and each string replaced by `§N§`, so that text is never taken for code. */
export class Source {
  readonly code: string;
  readonly strings: string[] = [];
  readonly startsPrograms: boolean;
  readonly usesScratchDatabase: boolean;
  /** The names in `const { A, B } = process.env`. */
  readonly destructured: string[];
  /** Where in the code each variable was last given its value. */
  readonly assignments = new Map<string, number>();

  private readonly call: Call;
  private readonly args: string[];

  constructor(call: Call, text: string, args: string[]) {
    this.call = call;
    this.args = args;
    const mask = (found: string) => (/^[#/]/.test(found) ? "" : `§${this.strings.push(found) - 1}§`);
    this.code = text.replaceAll("§", " ").replace(TEXT_OR_COMMENT, mask);
    this.startsPrograms = /child_process|exec[aS]|spawn|Command/i.test(text);
    this.destructured = /\{([\w\s,]{1,400})\} ?= ?process\.env\b/.exec(this.code)?.[1]?.match(/\w+/g) ?? [];
    this.usesScratchDatabase = text.includes(":memory:");
  }

  /** The expression that a variable was last given. */
  expressionOf(name: string): string | undefined {
    const at = this.assignments.get(name);
    return at === undefined ? undefined : (this.argumentsAt(at)[0] ?? "").replace(/:.*/s, "");
  }

  #assigned(name: string, depth: number): string {
    const expression = this.expressionOf(name);
    return expression === undefined ? UNKNOWN : this.value(expression, depth + 1);
  }

  #variable(name: string): string {
    return this.call.shell.scope.get(name)[0] ?? UNKNOWN;
  }

  text(index: number, depth = 0): string {
    const literal = this.strings[index] ?? "";
    this.call.shell.spend(literal.length);
    const [, prefix = "", quote = ""] = /^([%\w]*)("""|'''|.)/.exec(literal) ?? [];
    const body = literal
      .slice(prefix.length + quote.length, -quote.length)
      .replace(/\\(.)/gs, (_, char: string) => ESCAPES[char] ?? char);
    const slots = prefix.includes("f") ? /\{([^{}]*)\}/g : /[$#]\{([^{}]*)\}|(\$ENV\{\w+\})/g;
    return body.replace(slots, (_, inner?: string, whole?: unknown) => this.value(inner ?? String(whole), depth + 1));
  }

  /** The comma-separated expressions from `start` up to the closing bracket or the statement's end. */
  argumentsAt(start: number, code = this.code, separators = ","): string[] {
    const parts = [""];
    let depth = 0;
    this.call.shell.spend(30);
    for (const char of code.slice(start, start + LONGEST_EXPRESSION)) {
      depth += "([{".includes(char) ? 1 : ")]}".includes(char) ? -1 : 0;
      const continues = char === "\n" && /^\s*$/.test(parts.at(-1) ?? "");
      if (depth < 0 || (depth === 0 && ";\n".includes(char) && !continues)) break;
      if (depth === 0 && separators.includes(char)) parts.push("");
      else parts[parts.length - 1] += char;
    }
    return parts.map((part) => part.trim()).filter(Boolean);
  }

  /** The items of a list are joined by FIELD. */
  value(written: string, depth = 0): string {
    const expression = written
      .trim()
      .replace(/^(?:await|new) |^\w+=(?!=)/, "")
      .replace(/^glob (.*)/, "glob($1)")
      .replace(/\.joinpath\((§\d+§)\)/g, "/$1")
      .replace(/\.(?:resolve|absolute|expanduser|toString|to_s|split)\(\)$/, "");
    if (depth > 8) return UNKNOWN;
    const inner = (part: string) => this.value(part, depth + 1);
    if (expression === "§/§") return "/";
    const sum = expression.replace(/(?<=§) ?\. ?(?=[§$])| \. /g, "+").replace(/(?<!§)\/|\/(?!§\+)/g, "+§/§+");
    const terms = this.argumentsAt(0, sum, "+");
    if (terms.length > 1) return terms.map(inner).join("");
    // awk joins by putting side by side.
    const neighbours = /^§\d+§ ?[$\w]/.test(expression) && expression.split(/(?<=\d§) ?(?=[$\w])/);
    if (neighbours) return neighbours.map(inner).join("");
    if (/^§\d+§$/.test(expression))
      return this.text(Number(expression.slice(1, -1)), depth).replace(/^~(?=\/|$)/, () => this.#variable("HOME"));
    const list = /^(?:[[(]|\{ ?args: ?\[)/.exec(expression)?.[0];
    if (list) return this.argumentsAt(list.length, expression).map(inner).join(FIELD);
    const [, template, filling] = /^(§\d+§)(?: ?% ?|\.format\()(.*?)\)?$/.exec(expression) ?? [];
    if (template) return inner(template).replace(/%s|\{\w*\}/g, () => inner(filling ?? ""));
    if (/(?:\.home(?:dir)?|^homedir)(?:\(\))?$/.test(expression)) return this.#variable("HOME");
    if (/(?:cwd|\.pwd|getwd)(?:\(\))?$/.test(expression)) return this.call.cwd;
    if (/(?:gettempdir|\.tmpdir)(?:\(\))?$/.test(expression)) return "/tmp";
    if (/mk[ds]?te?mp|TemporaryDirectory|TemporaryFile|makeTemp|^tempdir/.test(expression)) return "/tmp/mktemp";
    const position = /^(?:sys|process)\.argv\[(\d)\]$/.exec(expression)?.[1];
    if (position) return this.args[Number(position) - 1] ?? UNKNOWN;
    const [, name, key] = /(?:env(?:iron)?(?:\.get)?)[.[({](?:([A-Z_]+)\}?$|(§\d+§))/i.exec(expression) ?? [];
    if (name || key) return this.#variable(name ?? inner(key ?? ""));

    const applied = [...expression.matchAll(/\b(\w+)\(/g)].find(([, name = ""]) => PATH_FUNCTIONS.includes(name));
    if (!applied || /§\.(?:join|split)\(/.test(expression)) return this.#assigned(expression, depth);
    const path = this.argumentsAt(applied.index + applied[0].length, expression)
      .map(inner)
      .join("/");
    if (applied[1] === "split") return path.replaceAll(" ", FIELD);
    return applied[1]?.endsWith("glob") ? wildcards(path) : path;
  }
}
