// Runs before every compiled hook, so it imports nothing.

/** Unlike mtime, ctime is not kept by `cp -p`, `rsync` or `tar`. */
function stampOnBun(paths: string[]): unknown[] {
  const { statSync } = process.getBuiltinModule("node:fs");
  return [Bun.revision, ...paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs)];
}

/** Deno cuts ctime to the second, so the mtime and the inode help it out. */
function stampOnDeno(path: string): unknown {
  try {
    const { ctime, mtime, ino } = Deno.statSync(path);
    return `${ctime?.getTime()} ${mtime?.getTime()} ${ino}`;
  } catch {
    return undefined;
  }
}

/** Changes when any of the files does, or Bun. */
export const stampOf = (paths: string[]): string =>
  (typeof Deno === "undefined" ? stampOnBun(paths) : paths.map(stampOnDeno)).join();
