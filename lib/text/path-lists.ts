// Lists of names and paths. Entries have white space between them, and `␣` for a space of their own. `*` is any text
// in a name, and `**` any text at all. Letter case is ignored, as on macOS.

/** Until a list has been asked this often, it costs less to compile only the entries whose first word is there. */
const FEW_QUESTIONS = 20;

const sourceOf = (entry: string): string =>
  entry
    .replace(/\*\*|[*.+?^$()|[\]\\]/g, (sign) => (sign === "**" ? ".*" : sign === "*" ? "[^/]*" : `\\${sign}`))
    .replaceAll("␣", " ");

function anyEntry(list: string, before: string, after: string): (text: string) => boolean {
  const compile = (some: string[]) => new RegExp(`${before}(?:${some.map(sourceOf).join("|")})${after}`);
  let entries: string[] | undefined;
  let compiled: RegExp | undefined;
  let questions = 0;
  return (given) => {
    const text = given.toLowerCase();
    entries ??= list.trim().toLowerCase().split(/\s+/);
    if (questions++ === FEW_QUESTIONS) compiled = compile(entries);
    if (compiled) return compiled.test(text);
    const typed = text.replaceAll(" ", "␣");
    const likely = entries.filter((entry) => typed.includes(entry.split("*")[entry[0] === "*" ? 1 : 0] ?? ""));
    return likely.length > 0 && compile(likely).test(text);
  };
}

export const nameIsOneOf = (list: string) => anyEntry(list, "^", "$");
/** The path is one of these, or lies below one. */
export const startsWithOneOf = (list: string) => anyEntry(list, "^", "(?:/|$)");
/** The same, at any depth. */
export const passesThroughOneOf = (list: string) => anyEntry(list, "(?:^|/)", "(?:/|$)");
export const endsWithOneOf = (list: string) => anyEntry(list, "(?:^|/)", "$");
