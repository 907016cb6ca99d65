// Compiles one hook for Bun, in about 50 ms.
import { EVENT_TABLE } from "../contract/table.ts";
import { basename, dirname } from "../deps/path.ts";
import { writeAtomically } from "../system/files.ts";
import { build, sourcesOf } from "./bun-build.ts";
import { forgetRemovedCopies } from "./cache.ts";
import { literal, recompiling, selfChecking, sibling } from "./entry.ts";

/** Bun calls its compiler to machine code experimental, so only the release that the tests run on is trusted. */
const HAS_MACHINE_CODE = "1.5.x";

export async function compileHook(script: string, target: string): Promise<void> {
  const isBatons = EVENT_TABLE.some((row) => row.script === basename(script));
  const promotes = isBatons && Bun.semver.satisfies(Bun.version, HAS_MACHINE_CODE);
  const run = `
    require(${sibling("../system/jit.ts")}).delayJit();
    ${promotes ? `require(${sibling("promote.ts")}).promoteIfInUse(${literal(dirname(target))}, ${Date.now()});` : ""}
    require(${literal(script)});`;
  const { outputs } = await build(selfChecking(await sourcesOf(run), run, recompiling(script, target)), true);
  for (const output of outputs.toReversed()) {
    const content = new Uint8Array(await output.arrayBuffer());
    writeAtomically(output.kind === "bytecode" ? `${target}.jsc` : target, content);
  }
  forgetRemovedCopies();
}
