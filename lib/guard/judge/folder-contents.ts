// What a folder really holds, whatever git is told to ignore.

import { existing } from "../../commands/disk.ts";
import { DEEP, fixedPart, matcher } from "../../commands/marks.ts";
import { basename } from "../../deps/path.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { BUILD_FOLDERS, CACHE_FOLDERS, LEFTOVER_FILES, PACKAGE_FOLDERS } from "../../text/file-kinds.ts";
import { endsWithOneOf, nameIsOneOf, passesThroughOneOf } from "../../text/path-lists.ts";

/** The nearest entries are looked at first, and those past these counts not at all. */
const MOST_ENTRIES = 200_000;
const MOST_IN_OUTPUT = 5000;

const PACKAGES = `${PACKAGE_FOLDERS} venv Pods`;
const OUTPUT = `${CACHE_FOLDERS} ${BUILD_FOLDERS} out`;

const holdsPackages = nameIsOneOf(PACKAGES);
const holdsOutput = nameIsOneOf(OUTPUT);
const isInGeneratedFolder = passesThroughOneOf(`${PACKAGES} ${OUTPUT}`);
/** Without libraries and programs, of which an untracked one may be the only copy. */
const isLeftover = endsWithOneOf(`${LEFTOVER_FILES} *.pyc *.pyo *.o *.class *.tsbuildinfo`);

/** Tools make it again, whether or not git is told to ignore it. The path starts below the project. */
export const isGenerated = (relative: string): boolean => isInGeneratedFolder(relative) || isLeftover(relative);
export const isInPackages = passesThroughOneOf(PACKAGES);

export interface Contents {
  files: string[];
  folders: string[];
  /** The work trees of repositories, submodules and worktrees. */
  checkouts: string[];
  /** The folders that hold a repository's history, under any name. */
  histories: string[];
}

/** Links are not followed, and installed packages are not looked into. */
export function contentsOf(roots: string[]): Contents {
  const contents: Contents = { files: [], folders: [], checkouts: [], histories: [] };
  const budget = { all: MOST_ENTRIES, output: MOST_IN_OUTPUT };
  const queue: { folder: string; isOutput: boolean }[] = [];
  for (const root of roots) {
    const isFolder = unlessUnreadable(() => runtime.lstat(root))?.isDirectory;
    if (isFolder) queue.push({ folder: root, isOutput: holdsOutput(basename(root)) });
    else if (fileInfo(root)?.isFile) contents.files.push(root);
  }
  for (const { folder, isOutput } of queue) {
    if (budget.all <= 0) break;
    if (isOutput && budget.output <= 0) continue;
    const entries = unlessUnreadable(() => runtime.entries(folder)) ?? [];
    budget[isOutput ? "output" : "all"] -= entries.length;
    const has = (wanted: string) => entries.some(({ name }) => name === wanted);
    if (has("HEAD") && has("objects") && has("refs")) {
      contents.histories.push(folder);
      continue;
    }
    contents.folders.push(folder);
    if (has(".git")) contents.checkouts.push(folder);
    for (const { name, isDirectory } of entries) {
      const path = folder === "/" ? `/${name}` : `${folder}/${name}`;
      if (!isDirectory) contents.files.push(path);
      else if (!holdsPackages(name)) queue.push({ folder: path, isOutput: isOutput || holdsOutput(name) });
    }
  }
  return contents;
}

/** The existing paths that an absolute pattern names, at any depth. */
export function matching(pattern: string): string[] {
  if (!pattern.includes(DEEP)) return existing(pattern);
  const { files, folders, histories } = contentsOf([fixedPart(pattern)]);
  const matches = matcher(pattern);
  return [...folders, ...histories, ...files].filter((path) => matches(path) !== undefined);
}
