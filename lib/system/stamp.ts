const { statSync } = process.getBuiltinModule("node:fs");

/** Changes when Bun or any of the files does. Unlike mtime, ctime is not kept by `cp -p`, `rsync` or `tar`. */
export function stampOf(paths: string[]): string {
  return [Bun.revision, ...paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs)].join();
}
