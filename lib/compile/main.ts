// Loading TypeScript is most of what an event costs, so the launcher runs a compiled copy of each hook from the cache.
// It starts this script when there is none. A copy calls `recompileAndRun` when one of its sources has changed.
import { basename } from "../deps/path.ts";
import { claim, exists } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { allowRetry, mayCompile } from "./attempts.ts";

async function compile(script: string, target: string): Promise<void> {
  // The first run leaves only a mark. In a home that is used once, as in CI, compiling would not pay.
  const seen = `${target}.seen`;
  if ((!exists(seen) && claim(seen)) || !mayCompile(target)) return;
  const compiler = await (typeof Deno === "undefined" ? import("./bytecode.ts") : import("./bundle.ts"));
  await compiler.compileHook(script, target);
}

async function compileAndRun(script: string, target: string): Promise<void> {
  // A read-only cache costs only speed, and a fault in the source is reported when it runs.
  await compile(script, target).catch(() => {});
  await import(new URL(`../../hooks/${encodeURIComponent(basename(script))}`, import.meta.url).href);
}

/** Cached copies of earlier releases call this too, so its name and this file's path must stay. */
export async function recompileAndRun(script: string, target: string): Promise<void> {
  allowRetry(target);
  await compileAndRun(script, target);
}

const [script, target] = runtime.args;
if (import.meta.main && script && target) await compileAndRun(script, target);
