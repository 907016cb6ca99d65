const sourceOf = (pattern: string): string =>
  pattern.replace(/\*\*|[*.+?^$()|[\]\\]/g, (sign) => (sign === "**" ? ".*" : sign === "*" ? "[^/]*" : `\\${sign}`));

/** Most calls ask few lists, so each is compiled when it is first asked. */
function lazily(source: () => string): (text: string) => boolean {
  let compiled: RegExp | undefined;
  return (text) => {
    compiled ??= new RegExp(source(), "i");
    return compiled.test(text);
  };
}

/** Entries have white space between them, and `␣` for a space of their own. `*` is any text in a name. */
const choicesOf = (list: string): string => list.trim().split(/\s+/).map(sourceOf).join("|").replaceAll("␣", " ");

// Each of these ignores letter case, as macOS does.
export const nameIsOneOf = (list: string) => lazily(() => `^(?:${choicesOf(list)})$`);
/** The path is one of these, or lies below one. */
export const startsWithOneOf = (list: string) => lazily(() => `^(?:${choicesOf(list)})(?:/|$)`);
/** The same, at any depth. */
export const passesThroughOneOf = (list: string) => lazily(() => `(?:^|/)(?:${choicesOf(list)})(?:/|$)`);
export const endsWithOneOf = (list: string) => lazily(() => `(?:^|/)(?:${choicesOf(list)})$`);
