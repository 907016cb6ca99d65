// Puts a formatter's result in a file's place: whole or not at all, and never over a newer save.
import { hasCode, unlessMissing } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import type { EditedFile } from "./edited-file.ts";
import { withScratchPath } from "./scratch.ts";

const holds = (path: string, text: string): boolean => unlessMissing(() => runtime.readText(path)) === text;

/** Grows the file first, so that a full disk shows before any old byte is lost. */
async function overwrite(path: string, expected: string, text: string): Promise<boolean> {
  const fs = await import("node:fs");
  const encoder = new TextEncoder();
  const [old, bytes] = [encoder.encode(expected), encoder.encode(text)];
  if (!holds(path, expected)) return false;
  const descriptor = fs.openSync(path, "r+");
  function write(data: Uint8Array, from: number, to: number): void {
    for (let at = from; at < to; ) at += fs.writeSync(descriptor, data, at, to - at, at);
  }
  try {
    write(bytes, old.length, bytes.length);
    write(bytes, 0, Math.min(old.length, bytes.length));
    fs.ftruncateSync(descriptor, bytes.length);
    return true;
  } catch (error) {
    fs.ftruncateSync(descriptor, old.length);
    if (!holds(path, expected)) write(old, 0, old.length);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** False when the file no longer holds `expected`. */
export async function writeBack(file: EditedFile, expected: string, text: string): Promise<boolean> {
  const { path } = file;
  const info = runtime.lstat(path);
  if (!info?.isFile) return false;
  // A rename would part the file from its other names.
  if (info.links > 1) return overwrite(path, expected, text);
  try {
    return await withScratchPath(file, (scratch) => {
      runtime.writeFile(scratch, text, 0o600, "wx");
      if (runtime.stat(scratch)?.owner !== info.owner) return overwrite(path, expected, text);
      runtime.setMode(scratch, info.mode);
      if (!holds(path, expected)) return false;
      runtime.rename(scratch, path);
      return true;
    });
  } catch (error) {
    // The folder is closed to us, or the file is a mount of its own, as in a container.
    if (hasCode(error, "EACCES", "EROFS", "EBUSY")) return overwrite(path, expected, text);
    throw error;
  }
}
