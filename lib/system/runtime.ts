import { denoRuntime } from "./deno.ts";
import type { Runtime } from "./interface.ts";
import { nodeRuntime } from "./node.ts";

export type { FileInfo, OpenFile, RunOptions, RunResult, Runtime } from "./interface.ts";

export const runtime: Runtime = typeof Deno === "undefined" ? nodeRuntime() : denoRuntime();

// The launcher sets some variables for the runtime's own start. What Baton runs gets the user's values back.
for (const name of runtime.env("BATON_BORROWED")?.split(" ") ?? []) {
  if (!name) continue;
  runtime.setEnv(name, runtime.env(`BATON_USERS_${name}`));
  runtime.setEnv(`BATON_USERS_${name}`, undefined);
}
runtime.setEnv("BATON_BORROWED", undefined);

/** Undoes the launcher's move into Baton's own folder. */
export function returnToCallerDir(): void {
  const folder = runtime.env("BATON_CALLER_DIR");
  // The folder may be gone, as after removing a worktree.
  if (folder && runtime.stat(folder)) runtime.chdir(folder);
}
