// A few of Baton's files are checked by the project's formatter, so they are written to pass it.
import { dirname, join } from "../deps/path.ts";
import { listFolder, readText } from "../system/read-files.ts";
import { asJson, type Files, LEAVE_ALL_FILES } from "./manifest.ts";

interface Style {
  indent: string;
  lineEnd: string;
}

/** JSON that a project's formatter keeps in shape. */
const SAMPLES = [
  "package.json",
  "biome.json",
  "biome.jsonc",
  "deno.json",
  "deno.jsonc",
  "tsconfig.json",
  ".prettierrc",
  ".prettierrc.json",
];
const INDENT = /^[ \t]+(?=")/m;
const LIST_OF_STRINGS = /^(.*\[)\n((?:\s+".*\n)+?)\s*(\],?)$/gm;
/** A formatter would break a longer line. */
export const LINE_WIDTH = 80;

function styleOf(project: string | undefined): Style {
  const texts = project ? SAMPLES.map((name) => readText(join(project, name)) ?? "") : [];
  const sample = texts.find((text) => INDENT.test(text)) ?? "";
  return { indent: INDENT.exec(sample)?.[0] ?? "  ", lineEnd: sample.includes("\r\n") ? "\r\n" : "\n" };
}

const SINGLE_QUOTES = /\bsingleQuote["']?\s*[:=]\s*true|"quoteStyle"\s*:\s*"single"/;

export const wantsSingleQuotes = (project: string): boolean =>
  listFolder(project)
    .filter((name) => SAMPLES.includes(name) || /^(?:\.prettierrc|prettier\.config)\./.test(name))
    .some((name) => SINGLE_QUOTES.test(readText(join(project, name)) ?? ""));

/** Formatters put a list on one line where it fits. */
function joinedIfShort(list: string, opening: string, items: string, closing: string): string {
  const line = opening + items.trim().replace(/\n\s+/g, " ") + closing;
  return line.replaceAll("\t", "  ").length <= LINE_WIDTH ? line : list;
}

const styledJson = (text: string, { indent }: Style): string =>
  `${JSON.stringify(JSON.parse(text), null, indent).replace(LIST_OF_STRINGS, joinedIfShort)}\n`;

/** Formatters and linters disagree on how to wrap and quote Markdown, so they are told to leave it. */
function unformattedSkill(text: string): string {
  const [, frontMatter = "", body = ""] = /^---\n(.*?)---\n(.*)/s.exec(text) ?? [];
  const fields = frontMatter.replace(/^(?=description:|argument-hint:)/gm, "# prettier-ignore\n");
  return `---\n${fields}---\n\n<!-- deno-fmt-ignore-file -->\n<!-- markdownlint-disable -->\n<!-- prettier-ignore-start -->\n${body}<!-- prettier-ignore-end -->\n`;
}

/** For JSON in the copy, from which no config or comment keeps `deno fmt` away. */
export const indentedLike = (project: string | undefined, json: string): string => styledJson(json, styleOf(project));

/** For a file that Baton writes whole. */
export function inStyle(path: string, text: string, project: string | undefined): string {
  const style = styleOf(project);
  if (path.endsWith(".json")) return styledJson(text, style).replaceAll("\n", style.lineEnd);
  return path.endsWith("/SKILL.md") ? unformattedSkill(text).replaceAll("\n", style.lineEnd) : text;
}

/** The skills and mods of a project install. Prettier has no comment for a whole script, so a mod gets a config. */
export function fitToProject(files: Files, project: string): Files {
  const fitted: Files = new Map(Array.from(files, ([path, text]) => [path, inStyle(path, text, project)]));
  for (const path of files.keys()) {
    if (/\.[jt]s$/.test(path)) fitted.set(join(dirname(path), ".prettierrc"), `${JSON.stringify(LEAVE_ALL_FILES)}\n`);
  }
  return fitted;
}

const OFF = { enabled: false };
export const BIOME_FILE = "biome.json";
const BIOME_OFF = { formatter: OFF, linter: OFF, assist: OFF };

/** One config in `.claude` for the copy, the mods and the skills, whose front matter Biome would break. */
export function biomeConfig(paths: string[]): string {
  const folders = ["*/baton*/**", ...(paths.includes("skills/handoff/SKILL.md") ? ["skills/handoff/**"] : [])];
  return JSON.stringify({
    root: false,
    extends: "//",
    overrides: folders.map((folder) => ({ includes: [folder], ...BIOME_OFF })),
  });
}

/** For a copy that has no such config above it. */
export const OWN_BIOME_CONFIG: Files = new Map([[BIOME_FILE, asJson({ root: false, ...BIOME_OFF })]]);
