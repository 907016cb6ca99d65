// Where compiled hooks are kept. The launcher knows the same names.
import { closeSync, existsSync, fsyncSync, openSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "../deps/path.ts";
import { realFolder, replaceFile } from "../system/files.ts";
import { cacheDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";

export const compiledFolderOf = (copy: string): string => join(cacheDir(), "compiled", realFolder(copy));

/** After a power cut, a compiled guard that is only partly on disk would stop every call. */
export function flush(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function link(target: string, path: string): void {
  replaceFile(path, (scratch) => symlinkSync(target, scratch));
}

/**
 * Moves `scratch` to `path`, marked as fit for this very binary of the runtime: the launcher starts it through a link
 * to that binary, and only while the two have the same modification time.
 */
export async function publishFor(name: "bun" | "deno", binary: string, scratch: string, path: string): Promise<void> {
  // No call of either runtime sets a time to the nanosecond.
  await succeeds(["touch", "-r", binary, scratch]);
  flush(scratch);
  link(realpathSync(binary), join(dirname(path), name));
  runtime.rename(scratch, path);
}

export async function succeeds(argv: [string, ...string[]], cwd?: string): Promise<void> {
  const { code, stderr } = await runtime.run(argv, { cwd, timeoutMs: 10_000 });
  if (code !== 0) throw new Error(`${argv[0]} failed: ${stderr}`);
}

/** Projects and worktrees come and go, and each has its own copy of the hooks. */
export function forgetRemovedCopies(cache = join(cacheDir(), "compiled"), source = "/"): void {
  for (const folder of readdirSync(cache, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const [cached, original] = [join(cache, folder.name), join(source, folder.name)];
    if (existsSync(original)) forgetRemovedCopies(cached, original);
    else rmSync(cached, { recursive: true, force: true });
  }
}
