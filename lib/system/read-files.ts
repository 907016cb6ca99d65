import { type JsonObject, parseObject } from "../text/json.ts";
import { unlessMissing, unlessUnreadable } from "./errors.ts";
import { type FileInfo, runtime } from "./runtime.ts";

export const BOM = "\uFEFF";

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** The file's text without a BOM, or undefined when there is no such file. */
export function readText(path: string): string | undefined {
  // Asking first is faster than catching: most files that hooks look for are absent.
  if (!runtime.stat(path)) return undefined;
  return unlessMissing(() => withoutBom(runtime.readText(path)));
}

/** Undefined also for what cannot be read, is no plain file, or has more bytes than `limit`. */
export function readSmallText(path: string, limit: number): string | undefined {
  const info = fileInfo(path);
  return info?.isFile && info.size <= limit ? unlessUnreadable(() => withoutBom(runtime.readText(path))) : undefined;
}

/** Empty where the file is missing or holds no JSON object. */
export const readObject = (path: string): JsonObject => parseObject(readText(path) ?? "") ?? {};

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

export const withLf = (text: string): string => withoutBom(text).replaceAll("\r\n", "\n");
