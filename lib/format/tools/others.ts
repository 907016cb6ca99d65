// What the settings of shfmt, clang-format, mix, Dart and OpenTofu say about a file, where a run on stdin would miss it.

import { join, relative } from "../../deps/path.ts";
import { readText } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { withoutBraces } from "../../text/braces.ts";
import type { EditedFile } from "../edited-file.ts";
import { type Evidence, showsAny } from "../evidence.ts";
import { type Folder, nearestWith, textIn } from "../folders.ts";
import type { Question } from "../formatter.ts";
import { matchesPatterns } from "../ignored.ts";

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

export const clangFormatExcludes: Question = async (file, _folder, ask) => {
  if (!nearestWith(file.folders, ".clang-format-ignore")) return false;
  return (await ask("--style=file", "--fallback-style=none", "--dry-run", "--Werror", file.path)).code === 0;
};

export async function mixExcludes(file: EditedFile, folder: Folder): Promise<boolean> {
  const list = /^[^#\n]*\bexcludes:\s*\[([^\]]*)\]/m.exec(textIn(folder, ".formatter.exs"))?.[1];
  if (!list) return false;
  // Braces are all that Elixir's globs have over gitignore's.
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
