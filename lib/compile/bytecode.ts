// Compiles one hook for Bun.
import { replaceFile } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { build, sourcesOf } from "./bun-build.ts";
import { flush, forgetRemovedCopies } from "./cache.ts";
import { literal, recompiling, STAMP_IMPORT, selfChecking, sibling } from "./entry.ts";

export async function compileHook(script: string, target: string): Promise<void> {
  const run = `
    require(${sibling("../system/jit.ts")}).delayJit();
    require(${literal(script)});`;
  const { outputs } = await build(
    STAMP_IMPORT + selfChecking(await sourcesOf(run), run, recompiling(script, target)),
    true,
  );
  for (const output of outputs.toReversed()) {
    const content = new Uint8Array(await output.arrayBuffer());
    replaceFile(output.kind === "bytecode" ? `${target}.jsc` : target, (scratch) => {
      runtime.writeFile(scratch, content, 0o600, "w");
      flush(scratch);
    });
  }
  forgetRemovedCopies();
}
