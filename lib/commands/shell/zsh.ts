// The forms of zsh that Bash's grammar lacks, written as Bash. No Bash line means anything else by them.

/** `>!` and its kin overwrite a file in spite of the option `noclobber`. */
export function withBashRedirections(code: string): string {
  if (!code.includes(">!") && !code.includes(">&!") && !code.includes(">>|") && !code.includes("&>|")) return code;
  return code.replace(/(?<=^|[\s\d;(])(&>>|>>&|&>|>&|>>|>)[!|](?=[\s~/$"'.])/g, (_, operator: string) =>
    operator.endsWith("&") ? `&${operator.slice(0, -1)}` : operator,
  );
}

const SHORT_HEAD = /\bfor(?:each)? (\w+) \(((?:[^()\n]|\([^()\n]*\)){0,2000})\);?/g;
/** A loop whose body is one command, without `do` or braces. */
const SHORT_BODY = /(\bfor \w+ in [^;\n]{0,2000}[;\n])\s*(?!\s|do\b|\{)((?:"[^"]*"|'[^']*'|[^;\n"']){1,2000})/g;
/** zsh needs no semicolon before a closing brace. */
const CLOSING_BRACE = /(?<=[^;\s]) \}(?=$|[\s;])/g;

/** For code that did not parse as Bash. */
export function withBashLoops(code: string): string {
  const ended = /\bforeach /.test(code)
    ? code.replace(/(\bforeach [^\n]{0,2000}?\));?/g, "$1; do ").replace(/(?<=[;\n]\s{0,20})end\b/g, "done")
    : code;
  return ended.replace(SHORT_HEAD, "for $1 in $2;").replace(SHORT_BODY, "$1 do $2; done").replace(CLOSING_BRACE, "; }");
}

/** `${(f)name}`, `${=name}` and `${~name}`: the flags, and the plain expansion that they apply to. */
export function splitFlags(text: string): { flags: string; plain: string } | undefined {
  const [, flags, rest] = /^\$\{((?:\([^)]*\)|[=~^])+)(.*)\}$/s.exec(text) ?? [];
  if (!flags || !rest) return undefined;
  return { flags, plain: /^["$]/.test(rest) ? rest : `\${${rest}}` };
}

/** `$name[1]`, `$name:h` and `$=name` need no braces in zsh. */
export const withBraces = (text: string): string =>
  text
    .replace(/\$([=~][A-Za-z_]\w*)/g, "${$1}")
    .replace(/(?<!\\)\$([A-Za-z_]\w*)(\[[-\d,@*$\w]+\](?::[htreaA]\b)*|(?::[htreaA](?![A-Za-z]))+)/g, "${$1$2}");
