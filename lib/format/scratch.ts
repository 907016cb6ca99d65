import { dirname, join } from "../deps/path.ts";
import { unlessMissing } from "../system/errors.ts";
import { modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import type { EditedFile } from "./edited-file.ts";

const PREFIX = ".baton-format-";
/** Longer than the client lets a hook run. */
const ABANDONED_MS = 300_000;

let count = 0;

const remove = (path: string): void => unlessMissing(() => runtime.removeTree(path));

/** Gives `use` a free path beside the file, and removes it afterwards, with any that a killed hook left there. */
export async function withScratchPath<T>(file: EditedFile, use: (path: string) => T | Promise<T>): Promise<T> {
  const folder = dirname(file.path);
  for (const name of file.folders[0]?.names ?? []) {
    const path = name.startsWith(PREFIX) && join(folder, name);
    if (path && Date.now() - (modifiedAt(path) ?? 0) > ABANDONED_MS) remove(path);
  }
  const path = join(folder, `${PREFIX}${runtime.pid}-${count++}`);
  try {
    return await use(path);
  } finally {
    remove(path);
  }
}
