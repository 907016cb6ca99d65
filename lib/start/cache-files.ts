export const fs: typeof import("node:fs") = require("node:fs");

/** The launcher starts the runtime in the copy's folder. */
export const COPY = process.cwd();
export const BUNDLES = "lib/bundles";

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Changes when the file does. Unlike mtime, ctime is not kept by `cp -p`, `rsync` or `tar`. */
export function stampOf(path: string): string {
  const { ino, size, ctimeMs } = fs.statSync(path, { throwIfNoEntry: false }) ?? {};
  return `${ino} ${size} ${ctimeMs}`;
}

/** Undefined when the file cannot be read, for whatever reason. */
export function readCached(path: string): Buffer | undefined {
  try {
    return fs.readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Whole or not at all, also after a power cut. */
export function writeCached(path: string, content: Uint8Array | string): void {
  const scratch = `${path}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(scratch, content, { mode: 0o600, flush: true });
    fs.renameSync(scratch, path);
  } finally {
    fs.rmSync(scratch, { force: true });
  }
}

/** False for a cache that is read-only, which costs only speed. */
export function canWrite(folder: string): boolean {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeCached(`${folder}/package.json`, "{}\n");
    return true;
  } catch {
    return false;
  }
}
