// The project's tools that the copy cannot keep away by itself, and the line that each needs in its config.

import { join } from "../deps/path.ts";
import { exists, readText } from "../system/read-files.ts";
import { ESLINT_CONFIGS } from "../text/file-kinds.ts";
import { wordList } from "../text/words.ts";
import { type Change, editOf, readExactly } from "./changes.ts";
import { addKnipLine, removeKnipLine } from "./knip.ts";
import { wantsSingleQuotes } from "./project-style.ts";

/** The copy and the mods, also in a worktree inside the project. */
const PATTERN = "**/.claude/*/baton*/";
/** Where an earlier install wrote it for the top folder only. */
const NARROW_PATTERN = /(?<=^|["'])\.claude\/\*\/baton\*\//m;

export interface ToolEdits {
  changes: Change[];
  /** What the user must add, where Baton cannot do it safely. */
  advice: string[];
}

/** With types, a file outside the project's tsconfig.json is a parse error, which no comment turns off. */
const USES_TYPES = /\bprojectService\b|\bproject\s*:|TypeChecked\b|\btsconfigPath\b/;
const REFUSES_COMMENTS = /\bnoInlineConfig\b|--no-inline-config\b/;
/** Any other preset or plugin may do either of those, or object to the comments themselves. */
const STOCK_PRESETS = ["@eslint/js", "typescript-eslint", "eslint/config", "globals", "eslint-config-prettier"];
const IMPORTED = /(?:\bfrom |\brequire\(|\bimport\()["'](?!node:)([^"']+)/g;

/** Whether the comments in Baton's files may not be enough to keep ESLint quiet. */
const needsEslintEntry = (config: string, manifest: string): boolean =>
  USES_TYPES.test(config) ||
  REFUSES_COMMENTS.test(config + manifest) ||
  [...config.matchAll(IMPORTED)].some(([, name = ""]) => !STOCK_PRESETS.includes(name));

const LIST_OF_CONFIGS =
  /^(?:export default|module\.exports =) (?:\[|(?:defineConfig|\w+\.config)\(\[?)(\r?\n[ \t]*)?/gm;
const ESLINT_ENTRY = /(\s*)\{ ?ignores: \[["'](?:\*\*\/)?\.claude\/\*\/baton\*\/["']\] ?\},(\s*)(?=(.))/;

const withoutEntry = (_: string, before: string, after: string, next: string) => ("])".includes(next) ? after : before);

/** Undefined where the config has another shape, or its formatter would lay the line out anew. */
function withEslintEntry(project: string, text: string, hasFormatter: boolean): string | undefined {
  const [opening, another] = text.matchAll(LIST_OF_CONFIGS);
  if (!opening || another || (hasFormatter && !opening[1])) return undefined;
  const code = text.replace(/^\s*(?:\/\/|\/?\*).*/gm, "");
  const quote = /["']/.exec(code)?.[0] ?? (wantsSingleQuotes(project) ? "'" : '"');
  const space = /\{\w/.test(text) && !/\{ \w/.test(text) ? "" : " ";
  const at = opening.index + opening[0].length;
  return `${text.slice(0, at)}{${space}ignores: [${quote}${PATTERN}${quote}]${space}},${opening[1] ?? " "}${text.slice(at)}`;
}

const PRETTIER_LINES = `# Written by baton install.\n${PATTERN}\n`;
const eslintConfigOf = (project: string) =>
  wordList(ESLINT_CONFIGS)
    .map((name) => join(project, name))
    .find(exists);

export function addToolLines(project: string): ToolEdits {
  const edits: ToolEdits = { changes: [], advice: [] };
  const manifest = readText(join(project, "package.json")) ?? "";

  const config = eslintConfigOf(project);
  const text = (config && readExactly(config)) ?? "";
  if (config && NARROW_PATTERN.test(text)) edits.changes.push(...editOf(config, text.replace(NARROW_PATTERN, PATTERN)));
  else if (
    config &&
    needsEslintEntry(text, manifest) &&
    !/["'](?:\*\*\/)?\.claude(?:\/\**|\/\*\/baton\*\/)?["']/.test(text)
  ) {
    const edited = withEslintEntry(project, text, /"(?:prettier|@biomejs\/biome)"/.test(manifest));
    if (edited) edits.changes.push(...editOf(config, edited));
    else edits.advice.push(`To keep ESLint out of Baton's files, add { ignores: ["${PATTERN}"] } to ${config}`);
  }

  // With one config named for all files, Prettier does not look at the copy's own.
  const ignoreFile = join(project, ".prettierignore");
  const ignored = readExactly(ignoreFile) ?? "";
  if (NARROW_PATTERN.test(ignored)) edits.changes.push(...editOf(ignoreFile, ignored.replace(NARROW_PATTERN, PATTERN)));
  else if (/\bprettier [^"]*--(?:no-)?config[ ="]/.test(manifest) && !ignored.includes(PATTERN)) {
    edits.changes.push(...editOf(ignoreFile, PRETTIER_LINES + ignored));
  }

  if (/"@biomejs\/biome": *"\D?1\./.test(manifest) && !readText(join(project, "biome.json"))?.includes(".claude")) {
    edits.advice.push(`To keep Biome 1 out of Baton's files, add ".claude" to files.ignore in biome.json.`);
  }
  const knip = addKnipLine(project, manifest);
  if (typeof knip === "string") edits.advice.push(knip);
  else edits.changes.push(...knip);
  return edits;
}

export function removeToolLines(project: string): Change[] {
  const [config, ignoreFile] = [eslintConfigOf(project), join(project, ".prettierignore")];
  const ignored = readExactly(ignoreFile)?.replace(
    /^# Written by baton install\.\r?\n(?:\*\*\/)?\.claude\/\*\/baton\*\/\r?\n/m,
    "",
  );
  const hadOnlyBatons = ignored === "" && readExactly(ignoreFile) !== "";
  return [
    ...(config ? editOf(config, readExactly(config)?.replace(ESLINT_ENTRY, withoutEntry)) : []),
    ...editOf(ignoreFile, hadOnlyBatons ? undefined : ignored),
    ...removeKnipLine(project),
  ];
}
