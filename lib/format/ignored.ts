import { join, relative, resolve } from "../deps/path.ts";
import { gitConfigTexts } from "../git/config-files.ts";
import { findRepository } from "../git/repository.ts";
import { readSmallText, readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir } from "../system/standard-folders.ts";
import { type EditedFile, SIZE_LIMIT } from "./edited-file.ts";
import { textIn } from "./folders.ts";

/** Among a row's ignore files, it continues `.gitignore` with the repository's own list and then the user's. */
export const GIT_EXCLUDE = "info/exclude";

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

function usersIgnoreFile(worktree: string): string {
  const settings = gitConfigTexts(worktree)
    .join("\n")
    .matchAll(/^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"#;\r\n]*)/gim);
  const named = [...settings].at(-1)?.[1]?.trim();
  if (named) return resolve(worktree, named.replace(/^~(?=\/)/, homeDir));
  return join(runtime.env("XDG_CONFIG_HOME") || join(homeDir(), ".config"), "git/ignore");
}

/** The patterns of each such file, with the folder that they start from, nearest first. */
function* patternsFor({ folders }: EditedFile, name: string, withGitExclude: boolean): Generator<[string, string]> {
  for (const folder of folders) yield [folder.path, textIn(folder, name)];
  const top = folders.at(-1);
  const repository = withGitExclude && top?.names.has(".git") && findRepository(top.path);
  if (!repository) return;
  yield [repository.worktree, readText(join(repository.commonDir, GIT_EXCLUDE)) ?? ""];
  yield [repository.worktree, readSmallText(usersIgnoreFile(repository.worktree), SIZE_LIMIT) ?? ""];
}

/** As in git, the nearest file that speaks of the path decides, but none brings it back from an ignored folder. */
export async function isIgnored(file: EditedFile, ignoreFiles: string[] = []): Promise<boolean> {
  for (const name of ignoreFiles.filter((name) => name !== GIT_EXCLUDE)) {
    let [subject, ending] = [file.path, ""];
    for (const [base, patterns] of patternsFor(
      file,
      name,
      name === ".gitignore" && ignoreFiles.includes(GIT_EXCLUDE),
    )) {
      if (!patterns || base === subject) continue;
      const verdict = await verdictOf(patterns, relative(base, subject) + ending);
      if (verdict) return true;
      if (verdict === false) [subject, ending] = [base, "/"];
    }
  }
  return false;
}
