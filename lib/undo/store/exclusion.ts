// Keeps pruning from removing content that a save or a restore counts on, without a lock that either could wait for.
// A user of the store announces itself, then takes away the bin of any sweep. A sweep makes its bin, then gives up
// if anyone is announced. It removes things only by moving them into the bin, which fails once the bin is gone.
import { hasCode, unlessMissing } from "../../system/errors.ts";
import { listFolder, modifiedAt } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { claim, removeFile } from "../../system/write-files.ts";
import { HOUR } from "../../text/age.ts";
import { PRIVATE_FOLDER, randomId, storePath } from "./layout.ts";
import { isAlive } from "./liveness.ts";

function takeBinAway(name: string): void {
  runtime.makeFolders(storePath("scratch"), PRIVATE_FOLDER);
  unlessMissing(() => runtime.rename(storePath("sweeping", name), storePath("scratch", `bin.${name}`)));
}

export async function usingStore<T>(work: () => Promise<T>): Promise<T> {
  const notice = storePath("in-use", `${runtime.pid}.${randomId()}`);
  claim(notice);
  try {
    for (const name of listFolder(storePath("sweeping"))) takeBinAway(name);
    return await work();
  } finally {
    removeFile(notice);
  }
}

function isInUse(): boolean {
  return listFolder(storePath("in-use")).some((name) => {
    const path = storePath("in-use", name);
    const age = Date.now() - (modifiedAt(path) ?? 0);
    if (age < HOUR && isAlive(Number.parseInt(name, 10))) return true;
    removeFile(path);
    return false;
  });
}

/** Runs `sweep` while nothing uses the store. False when it had to give way. */
export function sweepingStore(sweep: (discard: (path: string) => void) => void): boolean {
  const bin = storePath("sweeping", randomId());
  runtime.makeFolders(bin, PRIVATE_FOLDER);
  let count = 0;
  try {
    if (isInUse()) return false;
    sweep((path) => {
      if (runtime.lstat(path)) runtime.rename(path, `${bin}/${count++}`);
    });
    return true;
  } catch (error) {
    if (hasCode(error, "ENOENT")) return false;
    throw error;
  } finally {
    unlessMissing(() => runtime.removeTree(bin));
  }
}
