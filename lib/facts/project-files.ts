import type { Repository } from "../git/repository.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { readSmallText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { foldersUp } from "../system/standard-folders.ts";
import { type JsonObject, parseLeniently } from "../text/json.ts";

const SIZE_LIMIT = 1_000_000;

export interface ProjectFolder {
  path: string;
  /** One listing answers for all the names that are looked for. */
  names: string[];
  /** Its `package.json`. */
  manifest?: JsonObject;
}

/** Empty for what is missing, unreadable or no manifest by its size or kind. */
export const textIn = ({ path, names }: ProjectFolder, name: string): string =>
  (names.includes(name) && readSmallText(`${path}/${name}`, SIZE_LIMIT)) || "";

/** From the session's folder up to the top of the work tree. */
export async function projectFolders(cwd: string, repository: Repository | undefined): Promise<ProjectFolder[]> {
  const start = realFolder(cwd);
  const folders: ProjectFolder[] = [];
  for (const path of foldersUp(start, repository?.worktree ?? start)) {
    const folder = { path, names: unlessUnreadable(() => runtime.list(path)) ?? [] };
    const text = textIn(folder, "package.json");
    folders.push(text ? { ...folder, manifest: await parseLeniently(text) } : folder);
  }
  return folders;
}
