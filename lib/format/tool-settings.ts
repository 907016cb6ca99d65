// What a formatter's own settings say about a file, where the formatter does not act on it for a single file.
import { dirname, extname, join, relative, resolve } from "../deps/path.ts";
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asString } from "../text/json.ts";
import type { EditedFile } from "./edited-file.ts";
import { type Evidence, showsAny, valueIn } from "./evidence.ts";
import { type Folder, holds, nearestWith, textIn } from "./folders.ts";
import { matchesPatterns } from "./ignored.ts";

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

export function usesAnotherPythonStyle(_file: EditedFile, folder: Folder): Promise<boolean> {
  return showsAny(folder, [".style.yapf", "pyproject.toml#tool.yapf", "pyproject.toml#tool.autopep8"]);
}

/** The formatter would write double quotes, which this lint rule then rejects. */
export function ruffLintWantsOtherQuotes(_file: EditedFile, folder: Folder): boolean {
  const configs = ["pyproject.toml", "ruff.toml", ".ruff.toml"].map((name) => textIn(folder, name));
  return configs.some((text) => /inline-quotes *= *["']single/.test(text) && !text.includes("quote-style"));
}

const BLACK_DEFAULT_EXCLUDE =
  "/(\\.(direnv|eggs|git|hg|ipynb_checkpoints|mypy_cache|nox|pytest_cache|ruff_cache|svn|tox|venv|vscode)" +
  "|__pypackages__|_build|buck-out|build|dist|venv)/";

/** Black applies only `force-exclude` to a named file, so its other exclusions are passed as that. */
export async function blackExclusions({ folders }: EditedFile): Promise<string[]> {
  for (const folder of folders) {
    const black = await valueIn(folder, "pyproject.toml#tool.black");
    // Black matches paths from the nearest folder that has either.
    if (!black && !folder.names.has(".git")) continue;
    const patterns = Object.entries({ exclude: BLACK_DEFAULT_EXCLUDE, ...asObject(black) })
      .filter(([key, pattern]) => /^(?:extend[-_]|force[-_])?exclude$/.test(key) && asString(pattern).trim())
      .map(([, pattern]) => asString(pattern));
    // Black reads a pattern of several lines in verbose mode, so each one states its own mode.
    const groups = patterns.map((pattern) =>
      /\n|^\(\?x\)/.test(pattern) ? `(?x:${pattern.replace("(?x)", "")}\n)` : `(?-x:${pattern})`,
    );
    return groups.length > 0 ? [`--force-exclude=${groups.join("|")}`] : [];
  }
  return [];
}

async function workspaceEdition(folders: Folder[]): Promise<unknown> {
  for (const folder of folders) {
    const edition = await valueIn(folder, "Cargo.toml#workspace.package.edition");
    if (edition) return edition;
  }
  return undefined;
}

/** As `cargo fmt` would pass it. Without it, rustfmt assumes 2015 and rejects `async`. */
export async function rustEdition({ folders }: EditedFile): Promise<string[]> {
  const crate = nearestWith(folders, "Cargo.toml");
  if (!crate) return [];
  const { edition, workspace } = asObject(await valueIn(crate, "Cargo.toml#package"));
  const roots = workspace ? [{ path: resolve(crate.path, asString(workspace)), names: crate.names }] : folders;
  const chosen = asString(asObject(edition).workspace ? await workspaceEdition(roots) : edition);
  return chosen ? ["--edition", chosen] : [];
}

/** rustfmt's default is to keep a file's line ends, yet it turns CRLF into LF. */
export function rustLineEnds(file: EditedFile): string[] {
  const configs = file.folders.flatMap((folder) => [textIn(folder, "rustfmt.toml"), textIn(folder, ".rustfmt.toml")]);
  const isChosen = configs.some((text) => /^[ \t]*newline_style *= *["'](?!auto)/im.test(text));
  return !isChosen && /^[^\n]*\r\n/.test(readText(file.path) ?? "") ? ["--config", "newline_style=Windows"] : [];
}

const RUST_GENERATED_LINES = 5;

/** On stdin, rustfmt has no path to hold against its `ignore` list, and it disregards `@generated`. */
export async function rustfmtIgnores(file: EditedFile): Promise<boolean> {
  const folder = nearestWith(file.folders, "rustfmt.toml", ".rustfmt.toml");
  if (!folder) return false;
  const config = folder.names.has(".rustfmt.toml") ? ".rustfmt.toml" : "rustfmt.toml";
  if ((await valueIn(folder, `${config}#format_generated_files`)) === false) {
    const limit = Number(
      (await valueIn(folder, `${config}#generated_marker_line_search_limit`)) ?? RUST_GENERATED_LINES,
    );
    if ((readText(file.path) ?? "").split("\n", limit).some((line) => line.includes("@generated"))) return true;
  }
  const patterns = await valueIn(folder, `${config}#ignore`);
  return Array.isArray(patterns) && matchesPatterns(patterns.join("\n"), relative(folder.path, file.path));
}

/** Passed only where it matters, since shfmt before 3.8 rejects the option. */
export function shfmtIgnoring({ folders }: EditedFile): string[] {
  const ignores = folders.some((folder) => /^[ \t]*ignore[ \t]*=[ \t]*true/im.test(textIn(folder, ".editorconfig")));
  return ignores ? ["--apply-ignore"] : [];
}

/** `.m` is also MATLAB's ending, and clang-format would wreck such a file. */
export function isMatlab(file: EditedFile): boolean {
  return (
    /\.m$/i.test(file.path) &&
    !/^(?:#import|#include|@import|@interface|@implementation)\b/m.test(readText(file.path) ?? "")
  );
}

export const RUBOCOP_CONFIGS = [".rubocop.yml", ".config/.rubocop.yml", ".config/rubocop/config.yml"];

/** RuboCop looks in `.config` only beside a Gemfile, and would otherwise apply its default style. */
export function rubocopConfig(_file: EditedFile, folder: Folder): string[] {
  const config = RUBOCOP_CONFIGS.find((name) => holds(folder, name));
  return config?.includes("/") ? ["--config", config] : [];
}

/** The key's value, which runs up to the next key. */
const INHERIT_FROM = /^["']?inherit_from["']? *:(.*(?:[\r\n]+[ \t#<-].*)*)/m;

/** RuboCop fetches a config that is inherited from an address, at any depth, and stores it in the work tree. */
export function rubocopWouldDownload({ folders }: EditedFile): boolean {
  const configs = new Set(
    folders.flatMap((folder) =>
      RUBOCOP_CONFIGS.filter((name) => holds(folder, name)).map((name) => join(folder.path, name)),
    ),
  );
  for (const config of configs) {
    const text = runtime.stat(config)?.isFile ? readText(config) : undefined;
    const parents = (INHERIT_FROM.exec(text ?? "")?.[1] ?? "").replace(/\s#.*/g, "");
    if (/https?:\/\//.test(parents)) return true;
    for (const parent of parents.match(/[^\s"',[\]]{2,}/g) ?? []) configs.add(resolve(dirname(config), parent));
  }
  return false;
}

/** Braces are all that Elixir's globs have over gitignore's. */
function withoutBraces(glob: string): string[] {
  const [group, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
  return group && choices
    ? choices.split(",").flatMap((choice) => withoutBraces(glob.replace(group, () => choice)))
    : [glob];
}

export async function mixExcludes(file: EditedFile, folder: Folder): Promise<boolean> {
  const list = /^[^#\n]*\bexcludes:\s*\[([^\]]*)\]/m.exec(textIn(folder, ".formatter.exs"))?.[1];
  if (!list) return false;
  const globs = [...list.matchAll(/"([^"]+)"/g)].flatMap(([, glob = ""]) => withoutBraces(`/${glob}`));
  return matchesPatterns(globs.join("\n"), relative(folder.path, file.path));
}

/** The style follows the language version. Until `pub get` has recorded that, Dart assumes its latest. */
export function dartLanguageVersion({ folders }: EditedFile, folder: Folder): string[] {
  if (folders.some(({ path }) => runtime.stat(join(path, ".dart_tool/package_config.json")))) return [];
  const version = /^[ \t]+sdk: *["']?(?:\^|>=)? *(\d+\.\d+)/m.exec(textIn(folder, "pubspec.yaml"))?.[1];
  return version ? [`--language-version=${version}`] : [];
}

export const OPENTOFU_SIGNS: Evidence[] = [
  ".opentofu-version",
  { file: ".terraform.lock.hcl", matches: /registry\.opentofu\.org/ },
];

/** A module's `main.tf` looks the same for both tools. */
export async function usesOpenTofu({ folders }: EditedFile): Promise<boolean> {
  const folder = nearestWith(folders, ".opentofu-version", ".terraform-version", ".terraform.lock.hcl");
  return folder !== undefined && showsAny(folder, OPENTOFU_SIGNS);
}
