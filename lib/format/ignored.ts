import { relative } from "../deps/path.ts";
import type { EditedFile } from "./edited-file.ts";
import { textIn } from "./folders.ts";

const NOT_LITERAL = /\[.*\]|\\.?|^!|[*?/\s]/;

/** A pattern can match only a path that holds all of its literal parts. Few do, and compiling the rest is slow. */
const couldMatch = (pattern: string, path: string): boolean =>
  /^[^#]/.test(pattern) && pattern.split(NOT_LITERAL).every((part) => path.includes(part));

/** True or false when a pattern in gitignore syntax speaks of the path. */
async function verdictOf(patterns: string, path: string): Promise<boolean | undefined> {
  const candidates = patterns.split(/\r\n?|\n/).filter((pattern) => couldMatch(pattern, path));
  if (candidates.length === 0) return undefined;
  const { ignore } = await import("../deps/ignore.ts");
  const { ignored, unignored } = ignore({ ignorecase: false }).add(candidates.join("\n")).test(path);
  return ignored || unignored ? ignored : undefined;
}

export const matchesPatterns = async (patterns: string, path: string): Promise<boolean> =>
  (await verdictOf(patterns, path)) ?? false;

/** As in git, the nearest file that speaks of the path decides. */
export async function isIgnored(file: EditedFile, ignoreFiles: string[] = []): Promise<boolean> {
  for (const name of ignoreFiles) {
    for (const folder of file.folders) {
      const patterns = textIn(folder, name);
      const verdict = patterns ? await verdictOf(patterns, relative(folder.path, file.path)) : undefined;
      if (verdict) return true;
      if (verdict === false) break;
    }
  }
  return false;
}
