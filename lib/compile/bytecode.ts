// Compiles one hook for Bun.
import { EVENT_TABLE } from "../contract/table.ts";
import { basename, dirname } from "../deps/path.ts";
import { modifiedAt, replaceFile } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { build, sourcesOf } from "./bun-build.ts";
import { flush, forgetRemovedCopies } from "./cache.ts";
import { literal, recompiling, STAMP_IMPORT, selfChecking, sibling } from "./entry.ts";

/** Bun calls its compiler to machine code experimental, so only the release that the tests run on is trusted. */
const HAS_MACHINE_CODE = "1.5.x";

/** Reproducible systems give every file one early time, and the launcher could not tell the next Bun from this one. */
const EARLIEST_REAL_TIME = Date.UTC(2020, 0);

const canUseMachineCode = (): boolean =>
  Bun.semver.satisfies(Bun.version, HAS_MACHINE_CODE) && (modifiedAt(process.execPath) ?? 0) > EARLIEST_REAL_TIME;

export async function compileHook(script: string, target: string): Promise<void> {
  const isBatons = EVENT_TABLE.some((row) => row.script === basename(script));
  const promotes = isBatons && canUseMachineCode();
  const run = `
    require(${sibling("../system/jit.ts")}).delayJit();
    ${promotes ? `require(${sibling("promote.ts")}).promoteIfInUse(${literal(dirname(target))}, ${Date.now()});` : ""}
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
