import { dirname, join } from "../deps/path.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir, tempDir } from "../system/standard-folders.ts";

export interface Folder {
  path: string;
  /** One listing answers for the dozens of config names that are looked for in each folder. */
  names: Set<string>;
}

/**
 * The folders that may speak for a file, nearest first, up to the top of its work tree. What lies in a home
 * or temp folder belongs to no project, unless the client was started right there.
 */
export function foldersAbove(file: string, project: string): Folder[] {
  const shared = [homeDir(), tempDir(), "/tmp", "/var/tmp", "/"].map(realFolder);
  const folders: Folder[] = [];
  for (let path = dirname(file); path === project || !shared.includes(path); path = dirname(path)) {
    const names = new Set(unlessUnreadable(() => runtime.list(path)));
    folders.push({ path, names });
    if (names.has(".git") || shared.includes(path)) break;
  }
  return folders;
}

/** The file may lie in a subfolder. The listing rules out most without a system call. */
export function holds(folder: Folder, name: string): boolean {
  const [first = "", below] = name.split("/");
  if (below === undefined) return folder.names.has(first);
  return (/^\.\.?$/.test(first) || folder.names.has(first)) && runtime.stat(join(folder.path, name)) !== undefined;
}

/** The text of a file in the folder. Empty when there is no such file. */
export function textIn(folder: Folder, name: string): string {
  const path = join(folder.path, name);
  return (holds(folder, name) && runtime.stat(path)?.isFile && readText(path)) || "";
}

export function nearestWith(folders: Folder[], ...names: string[]): Folder | undefined {
  return folders.find((folder) => names.some((name) => folder.names.has(name)));
}
