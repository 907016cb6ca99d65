import { dirname } from "../deps/path.ts";
import { hasCode, unlessMissing } from "./errors.ts";
import { runtime } from "./runtime.ts";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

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
