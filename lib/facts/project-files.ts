import { dirname } from "../deps/path.ts";
import type { Repository } from "../git/repository.ts";
import { hasCode } from "../system/errors.ts";
import { readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { type JsonObject, parseLeniently } from "../text/json.ts";

const SIZE_LIMIT = 1_000_000;

export interface ProjectFiles {
  /** From the session's folder up to the top of the work tree. */
  folders: string[];
  /** Empty for what is missing, unreadable or no manifest by its size or kind. */
  read(folder: string, name: string): string;
  /** The `package.json` of each folder that has one, nearest first. */
  manifests: Map<string, JsonObject>;
}

function readSmallFile(path: string): string {
  try {
    const info = runtime.stat(path);
    return info?.isFile && info.size <= SIZE_LIMIT ? (readText(path) ?? "") : "";
  } catch (error) {
    if (hasCode(error, "EACCES", "ELOOP")) return "";
    throw error;
  }
}

export function foldersUp(folder: string, top: string): string[] {
  return folder === top || folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder), top)];
}

export async function projectFiles(cwd: string, repository: Repository | undefined): Promise<ProjectFiles> {
  const start = realFolder(cwd);
  const folders = foldersUp(start, repository?.worktree ?? start);
  const texts: Record<string, string> = {};
  const read = (folder: string, name: string) => {
    const path = `${folder}/${name}`;
    texts[path] ??= readSmallFile(path);
    return texts[path];
  };
  const manifests = new Map<string, JsonObject>();
  for (const folder of folders) {
    const text = read(folder, "package.json");
    if (text) manifests.set(folder, await parseLeniently(text));
  }
  return { folders, read, manifests };
}
