// Finds the names of code and files in a text, in any language.

const IDENTIFIER = /\b(?:[A-Za-z][a-z\d]+(?:[A-Z][A-Za-z\d]*)+|[A-Za-z][A-Za-z\d]*_\w+)\b/g;
const DECLARATION =
  /\b(?:func(?: \([^)\n]*\))?|function|def|defp|fn|class|interface|type|struct|enum|trait|export const) ([A-Za-z_]\w*)(?=\s*[({<:=[]| (?:struct|interface|extends|implements|do)\b)/g;
const PATH = /(?<![\w.@/:~$-])\/?(?:[\w.@-]+\/)+[\w.-]+\.[a-z]{1,5}(?![\w/-])/g;
export const BATONS_OWN = /\.claude\/(?:hooks\/baton|skills\/baton[\w-]*)\//;
const EVERYWHERE = ["node_modules", "pytest_cache", "ruff_cache", "mypy_cache"];
const [SHORTEST, LONGEST] = [6, 70];

function distinctMatches(text: string, pattern: RegExp): string[] {
  return [...new Set(text.match(pattern))];
}

/** Those that no sentence would hold: camelCase and snake_case. */
export function identifiersIn(text: string): string[] {
  const withoutPaths = (text.includes("/") ? text.replace(PATH, " ") : text).replace(/\\\w/g, " ");
  const isTelling = (name: string) => name.length >= SHORTEST && name.length <= LONGEST && !EVERYWHERE.includes(name);
  return distinctMatches(withoutPaths, IDENTIFIER).filter(isTelling);
}

export const declarationsIn = (code: string): string[] =>
  [...new Set(Array.from(code.matchAll(DECLARATION), ([, name = ""]) => name))].filter(
    ({ length }) => length <= LONGEST,
  );

/** Not "AGENTS.md/CLAUDE.md", which is a choice between two files. */
export const pathsIn = (text: string): string[] =>
  text.includes("/") ? distinctMatches(text, PATH).filter((path) => !path.includes(".md/")) : [];

const MODIFIERS = "(?:(?:export|default|pub|public|static|async|abstract) )";
/** A type with its fields, a function with parameters over several lines, or any other declaration's first line. */
const SIGNATURE = new RegExp(
  [
    `^${MODIFIERS}*(?:interface \\w+|type \\w+ (?:=|struct|interface)|struct \\w+) \\{\\n[^{}]{0,400}\\}`,
    `^ ?${MODIFIERS}*(?:func|function|def|defp|fn) [^(\\n]*\\(\\n[^{}]{0,300}?\\n ?\\).*`,
    `^ ?${MODIFIERS}*(?:func|function|def|defp|fn|class|interface|type|struct|enum|trait) .*`,
    `^export const \\w+|^ ${MODIFIERS}+\\w+\\(.*`,
  ].join("|"),
  "gm",
);

/** What declares functions and types, each on one line. The code's indentation must be one space. */
export function signaturesIn(code: string): string[] {
  const bare = code.replace(/^ ?(?:\/\/|\/?\*).*\n/gm, "");
  return distinctMatches(bare, SIGNATURE).map((text) =>
    text
      .replace(/\s+/g, " ")
      .slice(0, 400)
      .replace(/ ?[{:]$/, "")
      .trim(),
  );
}
