import { basename, extname, relative, resolve } from "../deps/path.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { fileInfo, readBytes, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { isInside, projectDir } from "../system/standard-folders.ts";
import { PACKAGE_FOLDERS } from "../text/file-kinds.ts";
import { wordList } from "../text/words.ts";
import { type Folder, foldersAbove } from "./folders.ts";

export interface EditedFile {
  /** Absolute and free of symlinks, so no program can take it for an option. */
  path: string;
  /** How messages name it. */
  label: string;
  /** The project or worktree of this session that holds the file, if one does. */
  project?: string;
  folders: Folder[];
}

export const SIZE_LIMIT = 5_000_000;

function isInstalled(path: string): boolean {
  const foreign = wordList(`.git ${PACKAGE_FOLDERS}`);
  return path.split("/").some((part) => foreign.includes(part));
}

/** Undefined for a file that is gone or is not the project's own. */
export function editedFile(named: string, cwd: string): EditedFile | undefined {
  const given = resolve(cwd, named);
  if (!runtime.stat(given)?.isFile) return undefined;
  const path = runtime.realPath(given);
  const [started, current] = [realFolder(projectDir(cwd)), realFolder(cwd)];
  const project = [started, current].find((folder) => isInside(folder, path));
  if (isInstalled(project ? relative(project, path) : path)) return undefined;
  const label = isInside(current, path) ? relative(current, path) : path;
  return { path, label, project, folders: foldersAbove(path, started) };
}

/** With a leading slash. What the folders above a project are called says nothing of its files. */
export const pathInProject = ({ path, project = "" }: EditedFile): string => path.slice(project.length);

/** Tests compare such files byte for byte, and some are ugly on purpose. */
export const isTestData = (file: EditedFile): boolean =>
  /\/(?:_{0,2}(?:fixtures|snapshots)_{0,2}|golden|testdata)\//.test(pathInProject(file));

/** Throws past the size limit, so call it only for a file that some tool wants. */
export function checkSize({ path, label }: EditedFile): void {
  if ((runtime.stat(path)?.size ?? 0) > SIZE_LIMIT) throw new Error(`${label} is over 5 MB, so it is left as it is.`);
}

export function firstLineOf({ path }: EditedFile): string {
  return new TextDecoder().decode(readBytes(path, 0, 256)).split("\n")[0] ?? "";
}

export const SHELL_SHEBANG = /^#!.*[\s/](?:sh|bash|dash|ash|ksh|bats)(?:\s|$)/;

/** Such as a Zsh script that ends in `.sh`, in which tools for other shells would find false errors. */
export function namesAnotherInterpreter(file: EditedFile): boolean {
  const line = firstLineOf(file);
  return line.startsWith("#!") && !SHELL_SHEBANG.test(line);
}

/** The file's name in lower case. A shell script without an extension counts as `.sh`. */
export function typedName(file: EditedFile): string {
  const name = basename(file.path).toLowerCase();
  return !extname(name) && SHELL_SHEBANG.test(firstLineOf(file)) ? `${name}.sh` : name;
}

/** With its BOM. */
export const exactText = ({ path }: EditedFile): string | undefined =>
  (fileInfo(path)?.size ?? Infinity) <= SIZE_LIMIT ? unlessUnreadable(() => runtime.readText(path)) : undefined;
