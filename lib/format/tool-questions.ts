// What only a formatter itself can say about a file. Each question costs a run, so it is put only where it can matter.
import { basename } from "../deps/path.ts";
import { asString, parseObject } from "../text/json.ts";
import { showsAny } from "./evidence.ts";
import { nearestWith, textIn } from "./folders.ts";
import type { Question } from "./formatter.ts";
import { BIOME_CONFIGS } from "./tool-settings.ts";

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

export const biomeExcludes: Question = async (file, _folder, ask) => {
  const configs = file.folders.flatMap((each) => BIOME_CONFIGS.map((name) => textIn(each, name)));
  if (!configs.some((text) => /"(?:includes?|ignore|extends|vcs|maxSize)"/.test(text))) return false;
  const check = await ask("format", "--no-errors-on-unmatched", "--files-ignore-unknown=true", file.path);
  return check.code === 0;
};

export const denoExcludes: Question = async (file, _folder, ask) => {
  const configs = file.folders.flatMap((each) => ["deno.json", "deno.jsonc"].map((name) => textIn(each, name)));
  if (!configs.some((text) => /"(?:in|ex)clude"/.test(text))) return false;
  return (await ask("fmt", "--check", file.path)).stderr.includes("No target files found");
};

export const clangFormatExcludes: Question = async (file, _folder, ask) => {
  if (!nearestWith(file.folders, ".clang-format-ignore")) return false;
  return (await ask("--style=file", "--fallback-style=none", "--dry-run", "--Werror", file.path)).code === 0;
};
