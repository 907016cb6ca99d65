import { dirname } from "../deps/path.ts";
import { hasCode, unlessMissing, unlessUnreadable } from "./errors.ts";
import { type FileInfo, runtime } from "./runtime.ts";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export const BOM = "\uFEFF";

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** The file's text without a BOM, or undefined when there is no such file. */
export function readText(path: string): string | undefined {
  // Asking first is faster than catching: most files that hooks look for are absent.
  if (!runtime.stat(path)) return undefined;
  return unlessMissing(() => withoutBom(runtime.readText(path)));
}

/** The bytes between two offsets, as far as the file has them. */
export function readBytes(path: string, from: number, to: number): Uint8Array {
  const start = Math.max(0, from);
  const file = runtime.open(path);
  try {
    const bytes = new Uint8Array(to - start);
    return bytes.subarray(0, file.read(bytes, start));
  } finally {
    file.close();
  }
}

/** Undefined also when the path cannot be looked at, for paths that come from a conversation. */
export const modifiedAt = (path: string): number | undefined => unlessUnreadable(() => runtime.lstat(path))?.modifiedMs;

export const exists = (path: string): boolean => modifiedAt(path) !== undefined;

/** Follows links. Undefined also when the path cannot be looked at, as a shell treats a folder on PATH. */
export const fileInfo = (path: string): FileInfo | undefined => unlessUnreadable(() => runtime.stat(path));

/** Free of symlinks, or as given when it does not exist. */
export const realFolder = (folder: string): string => (runtime.stat(folder) ? runtime.realPath(folder) : folder);

export function listFolder(folder: string): string[] {
  return runtime.stat(folder)?.isDirectory ? runtime.list(folder) : [];
}

export function removeFile(path: string): void {
  unlessMissing(() => runtime.remove(path));
}

function writePrivate(path: string, data: string | Uint8Array, flag: "w" | "a" | "wx", mode = PRIVATE_FILE): void {
  if (!runtime.stat(dirname(path))) runtime.makeFolders(dirname(path), PRIVATE_FOLDER);
  runtime.writeFile(path, data, mode, flag);
}

/** Lets `fill` write a scratch file, then moves it to `path`: a reader sees the old content or the new, never a part. */
export function replaceFile(path: string, fill: (scratch: string) => void): void {
  const scratch = `${path}.${runtime.pid}.tmp`;
  try {
    fill(scratch);
    runtime.rename(scratch, path);
  } catch (error) {
    removeFile(scratch);
    throw error;
  }
}

export function writeAtomically(path: string, data: string | Uint8Array, mode = PRIVATE_FILE): void {
  replaceFile(path, (scratch) => writePrivate(scratch, data, "w", mode));
}

/** One write, so that lines from several processes never mix. */
export function appendText(path: string, text: string): void {
  writePrivate(path, text, "a");
}

/** Creates an empty file. True for exactly one of the processes that try. */
export function claim(path: string): boolean {
  try {
    writePrivate(path, "", "wx");
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}
