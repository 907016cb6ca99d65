import { basename, dirname, join } from "../deps/path.ts";
import { isInside } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { isSecretFileName } from "./secret-file-names.ts";
import { wordSet } from "./words.ts";

/** Other people's code, what is built, and fixtures, whose keys are made up. */
const SKIPPED = wordSet(`
  node_modules vendor third_party venv site-packages Pods target build dist out coverage __pycache__
  fixtures __fixtures__ testdata examples`);
const HIDDEN_BUT_SEARCHED = wordSet(".claude .secrets .devcontainer .streamlit .vercel .docker .config .envs .kamal");
/** They have many subfolders and seldom a secret, so they wait until the rest is done. */
const SEARCHED_LAST = wordSet("src lib test tests spec docs public assets static components");

function entriesOf(folder: string): { name: string; isDirectory: boolean }[] {
  try {
    return runtime.entries(folder);
  } catch {
    return [];
  }
}

/** Searches the project from the top, and the folders from `cwd` up to it, until `mostFolders` have been listed. */
export function findSecretFiles(project: string, cwd: string, mostFolders: number): string[] {
  const files: string[] = [];
  const [first, last] = [new Set([project, cwd]), new Set<string>()];
  for (let folder = cwd; folder !== project && isInside(project, folder); folder = dirname(folder)) first.add(folder);
  let listed = 0;
  for (const queue of [first, last]) {
    for (const folder of queue) {
      if (listed++ >= mostFolders) return files;
      const folderName = basename(folder);
      // A home folder is no project, and macOS asks the user before a program lists Documents.
      const goesDeeper = !isInside(folder, runtime.env("HOME") ?? "");
      const next = queue === last || SEARCHED_LAST.has(folderName) ? last : first;
      for (const { name, isDirectory } of entriesOf(folder)) {
        if (!isDirectory && isSecretFileName(name, folderName)) files.push(join(folder, name));
        if (isDirectory && goesDeeper && (name.startsWith(".") ? HIDDEN_BUT_SEARCHED.has(name) : !SKIPPED.has(name)))
          next.add(`${folder}/${name}`);
      }
    }
  }
  return files;
}
