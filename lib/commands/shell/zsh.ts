// The forms of zsh that Bash's grammar lacks, written as Bash. No Bash line means anything else by them.

/** `>!` and its kin overwrite a file in spite of the option `noclobber`. */
export function withBashRedirections(code: string): string {
  if (!code.includes(">!") && !code.includes(">&!") && !code.includes(">>|") && !code.includes("&>|")) return code;
  return code.replace(/(?<=^|[\s\d;(])(&>>|>>&|&>|>&|>>|>)[!|](?=[\s~/$"'.])/g, (_, operator: string) =>
    operator.endsWith("&") ? `&${operator.slice(0, -1)}` : operator,
  );
}

/** For code that did not parse as Bash. The parser takes all that follows a loop without `do` for its body. */
export function withBashLoops(code: string): string {
  return code
    .replace(/\bfor(?:each)? (\w+) \(((?:[^()\n]|\([^()\n]*\)){0,2000})\);?/g, "for $1 in $2;")
    .replace(/(\{ [^{}\n]{0,2000}(?:\$\{[^{}\n]{0,200}\}[^{}\n]{0,2000}){0,8}[^;\s]) \}(?=$|[\s;])/g, "$1; }");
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
