// What the settings of Prettier, Biome, dprint and Deno say about a file, where a run on stdin would miss it.
import { basename, extname } from "../../deps/path.ts";
import { asString, parseObject } from "../../text/json.ts";
import type { EditedFile } from "../edited-file.ts";
import { type Evidence, showsAny, valueIn } from "../evidence.ts";
import { type Folder, holds, nearestWith, textIn } from "../folders.ts";
import type { Question } from "../formatter.ts";

export const PRETTIER_FILES = [
  ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((ending) => `.prettierrc${ending}`),
  ...["js", "mjs", "cjs", "ts", "mts", "cts"].flatMap((ending) => [
    `.prettierrc.${ending}`,
    `prettier.config.${ending}`,
  ]),
];
const PLAIN_PARSERS =
  /^(?:|html|vue|yaml|markdown|mdx|s?css|less|json.*|babel.*|typescript|flow|graphql|toml|sh|sql|xml)$/;
const EMBER = [".ember-cli", "package.json#devDependencies.ember-source"];

export const prettierReadsTemplate: Question = async (file, folder, ask) => {
  const configs = file.folders.flatMap((each) => [...PRETTIER_FILES, "package.json"].map((name) => textIn(each, name)));
  const says = (pattern: RegExp) => configs.some((text) => pattern.test(text));
  // Its own parser for these is Ember's, which drops parts of other Handlebars.
  if (/\.(?:hbs|handlebars)$/i.test(file.path)) return says(/\bglimmer["'\s]/) || showsAny(folder, EMBER);
  if (basename(file.path).endsWith(".component.html")) return true;
  if (!says(/(?<![\w/-])(?:parser|plugins)["']? *[:=]/)) return false;
  const { stdout } = await ask("--file-info", file.path);
  return !PLAIN_PARSERS.test(asString(parseObject(stdout)?.inferredParser));
};

export const BIOME_CONFIGS = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];
const BIOME_LANGUAGES: Record<string, string> = {
  ".json": "json",
  ".jsonc": "json",
  ".css": "css",
  ".graphql": "graphql",
  ".gql": "graphql",
};

/** Biome is often only the linter. And it formats just the script of a component, where Prettier does all of it. */
export async function biomeLeaves(file: EditedFile, folder: Folder, prettierConfigs: Evidence[]): Promise<boolean> {
  if (/\.(?:vue|svelte|astro)$/.test(file.path) && (await showsAny(folder, prettierConfigs))) return true;
  // A package that only depends on Biome takes the config from above.
  const owner = nearestWith(file.folders.slice(file.folders.indexOf(folder)), ...BIOME_CONFIGS);
  const config = BIOME_CONFIGS.find((name) => owner?.names.has(name));
  if (!owner || !config) return false;
  const language = BIOME_LANGUAGES[extname(file.path)] ?? "javascript";
  const forLanguage = await valueIn(owner, `${config}#${language}.formatter.enabled`);
  return (forLanguage ?? (await valueIn(owner, `${config}#formatter.enabled`))) === false;
}

export const biomeExcludes: Question = async (file, _folder, ask) => {
  const configs = file.folders.flatMap((each) => BIOME_CONFIGS.map((name) => textIn(each, name)));
  if (!configs.some((text) => /"(?:includes?|ignore|extends|vcs|maxSize)"/.test(text))) return false;
  const check = await ask("format", "--no-errors-on-unmatched", "--files-ignore-unknown=true", file.path);
  return check.code === 0;
};

export const DPRINT_CONFIGS = ["", ".", ".config/"].flatMap((start) => [`${start}dprint.json`, `${start}dprint.jsonc`]);
const DPRINT_CODE_PLUGINS = /typescript|biome|oxc|prettier|exec|extends/;

/** Some projects keep dprint for Markdown or TOML, and another formatter for their code. */
export function dprintLacksPlugin(file: EditedFile, folder: Folder): boolean {
  const config = DPRINT_CONFIGS.find((name) => holds(folder, name));
  const text = config ? textIn(folder, config) : "";
  return /\.[cm]?[jt]sx?$/.test(file.path) && /\.wasm|@dprint\//.test(text) && !DPRINT_CODE_PLUGINS.test(text);
}

export function denoLanguage({ path }: EditedFile): string[] {
  const ending = extname(path).slice(1).toLowerCase();
  return ["--ext", ending === "markdown" ? "md" : ending];
}

export const denoExcludes: Question = async (file, _folder, ask) => {
  const configs = file.folders.flatMap((each) => ["deno.json", "deno.jsonc"].map((name) => textIn(each, name)));
  if (!configs.some((text) => /"(?:in|ex)clude"/.test(text))) return false;
  return (await ask("fmt", "--check", file.path)).stderr.includes("No target files found");
};
