// Lists of names and paths. Entries have white space between them, and `␣` for a space of their own. `*` is any text
// in a name, and `**` any text at all. Letter case is ignored, as on macOS.

/** Until a list has been asked this often, looking for its entries' words costs less than compiling it. */
const FEW_QUESTIONS = 20;

const sourceOf = (entry: string): string =>
  entry.replace(/\*\*|[*.+?^$()|[\]\\]/g, (sign) => (sign === "**" ? ".*" : sign === "*" ? "[^/]*" : `\\${sign}`));

function anyEntry(list: string, before: string, after: string): (text: string) => boolean {
  let entries: string[] | undefined;
  let compiled: RegExp | undefined;
  let questions = 0;
  return (given) => {
    const text = given.toLowerCase();
    entries ??= list
      .trim()
      .toLowerCase()
      .split(/\s+/)
      .map((entry) => entry.replaceAll("␣", " "));
    const hasWordsOf = (entry: string) => entry.split("*").every((word) => text.includes(word));
    if (!compiled && questions++ < FEW_QUESTIONS && !entries.some(hasWordsOf)) return false;
    compiled ??= new RegExp(`${before}(?:${entries.map(sourceOf).join("|")})${after}`);
    return compiled.test(text);
  };
}

export const nameIsOneOf = (list: string) => anyEntry(list, "^", "$");
/** The path is one of these, or lies below one. */
export const startsWithOneOf = (list: string) => anyEntry(list, "^", "(?:/|$)");
/** The same, at any depth. */
export const passesThroughOneOf = (list: string) => anyEntry(list, "(?:^|/)", "(?:/|$)");
export const endsWithOneOf = (list: string) => anyEntry(list, "(?:^|/)", "$");
