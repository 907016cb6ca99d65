// The secret files that a recursive search would look at.
import type { Sweep } from "../../commands/effects.ts";
import { ANY, DEEP, matcher, wildcards } from "../../commands/marks.ts";
import { basename, dirname, join, relative } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { withoutBraces } from "../../text/braces.ts";
import { contentsOf } from "../judge/folder-contents.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { mayBeSecret, textOf } from "./content.ts";
import { isCertificateFile, isInExamples } from "./names.ts";

const LONGEST_GLOB = 1000;

export const choicesOf = (glob: string): string[] => withoutBraces(glob.slice(0, LONGEST_GLOB));

/** A pattern counts at any depth. With `orParent`, one that fits a folder covers what is in it. */
export function anyOf(globs: string[], orParent: boolean): (path: string) => boolean {
  const patterns = globs.flatMap(choicesOf).map((glob) => wildcards(glob.replace(/^\.?\/|\/$/g, ""), ANY));
  const matchers = patterns.map((pattern) => matcher(`/${DEEP}/${pattern}`, orParent));
  return (path) => matchers.some((matches) => matches(`/${path}`) !== undefined);
}

async function isPassedOver(path: string, files: Sweep["files"], around: Surroundings): Promise<boolean> {
  if (files === "all" || !around.repositoryOf(dirname(path))) return false;
  const ask = (...args: string[]) => around.git(dirname(path), ...args, "--", basename(path));
  if (files === "tracked") return (await ask("--literal-pathspecs", "ls-files")) === "";
  return (await ask("check-ignore", "--no-index")) !== undefined;
}

const differs = (path: string, other: string, showsUnpaired: boolean): boolean =>
  fileInfo(other) ? textOf(other) !== textOf(path) : showsUnpaired;

/** Those below `folder` that may be secrets, going by their names. */
export function candidatesIn(
  folder: string,
  { hidden, include, exclude, comparedWith, depth = Number.POSITIVE_INFINITY }: Sweep,
  around: Surroundings,
): string[] {
  const { files } = contentsOf([folder]);
  around.spend(files.length);
  const candidates = files.filter((path) => mayBeSecret(path, around));
  if (candidates.length === 0) return [];
  const [isIncluded, isExcluded, isExcludedFile] = [anyOf(include, false), anyOf(exclude, true), anyOf(exclude, false)];
  return candidates.filter((path) => {
    const name = relative(folder, path);
    if (isExcluded(name) || name.split("/").length > depth) return false;
    // An archiver takes a pattern from the folder's own name on.
    if (isExcludedFile(`${basename(folder)}/${name}`)) return false;
    if (comparedWith && !differs(path, join(comparedWith.folder, name), comparedWith.showsUnpaired)) return false;
    return include.length > 0 ? isIncluded(name) : hidden || !/(?:^|\/)\./.test(name);
  });
}

/** Whether git's lists leave the file in the search. One that a pattern names, or whose folder is named, stays in. */
export async function isSearched(path: string, folder: string, sweep: Sweep, around: Surroundings): Promise<boolean> {
  // A key that is committed with the tests was made for them.
  const isFixture =
    isCertificateFile(basename(path)) && isInExamples(around.name(path)) && around.repositoryOf(dirname(path));
  if (isFixture && !(await isPassedOver(path, "tracked", around))) return false;
  if (!(await isPassedOver(path, sweep.files, around))) return true;
  if (sweep.files === "tracked") return false;
  const isNamed = sweep.include.length > 0 && !(await isPassedOver(dirname(path), sweep.files, around));
  return isNamed || (await isPassedOver(folder, sweep.files, around));
}
