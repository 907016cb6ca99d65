import { chmodSync, mkdirSync, renameSync, rmdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { isInside } from "../system/standard-folders.ts";
import { removeFile } from "../system/write-files.ts";
import { type Change, readExactly } from "./changes.ts";

/** While this file names a live process, the launcher holds back new hooks. */
const PAUSE_FILE = ".upgrading";
/** Time for a hook that has just started to load its modules, on a busy machine too. */
const GRACE_MS = 1000;

const stagedPath = (path: string): string => `${path}.${runtime.pid}.tmp`;

function stage({ path, after, mode }: Change): void {
  if (after === undefined) return;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(stagedPath(path), after, { mode: mode ?? (after.startsWith("#!") ? 0o777 : 0o666) });
    if (mode !== undefined) chmodSync(stagedPath(path), mode);
  } catch (error) {
    throw new Error(`${path} cannot be written, so nothing was changed: ${messageOf(error)}`);
  }
}

function commit(changes: Change[]): void {
  const overtaken = changes.find(({ path, before }) => readExactly(path) !== before);
  if (overtaken) throw new Error(`${overtaken.path} changed meanwhile, so nothing was done. Run the command again.`);
  // Removals go last, when the settings no longer name what is removed.
  for (const { path, after, keepAs } of changes) {
    if (keepAs && after !== undefined) writeFileSync(keepAs, runtime.readFile(path));
    if (after !== undefined) renameSync(stagedPath(path), path);
  }
  for (const { path, after, keepAs } of changes) {
    if (after === undefined && keepAs) renameSync(path, keepAs);
    else if (after === undefined) removeFile(path);
  }
}

/** Writes every new file beside its place before moving any, so that a full disk or a read-only file changes nothing. */
export function applyChanges(changes: Change[], beforeCommit: () => void = () => {}): void {
  try {
    changes.forEach(stage);
    beforeCommit();
    commit(changes);
  } catch (error) {
    for (const { path } of changes) removeFile(stagedPath(path));
    throw error;
  }
}

/** The same for a copy that conversations may be using: each hook runs all of the old code or all of the new. */
export function applyToLiveCopy(copy: string, changes: Change[]): void {
  const replacesCode = changes.some(
    ({ path, before }) => before !== undefined && isInside(copy, path) && /\.(?:ts|c?js|sh)$/.test(path),
  );
  try {
    applyChanges(changes, () => {
      if (!replacesCode) return;
      writeFileSync(join(copy, PAUSE_FILE), `${runtime.pid}\n`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
    });
  } finally {
    if (exists(join(copy, PAUSE_FILE))) removeFile(join(copy, PAUSE_FILE));
  }
}

/** Removes `start` and the folders above it, below `root`, as far as they are empty. */
export function removeWhileEmpty(root: string, start: string): void {
  try {
    for (let folder = start; folder !== root && isInside(root, folder); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The folder holds something else, or is a symlink.
  }
}

/** Removes the folders, below `root`, that these changes have emptied. */
export function removeEmptyFolders(root: string, changes: Change[]): void {
  for (const { path } of changes.filter(({ after }) => after === undefined)) removeWhileEmpty(root, dirname(path));
}
