// Runs before a hook's bytecode, and has it replaced by machine code once that will pay.
import { join } from "../deps/path.ts";
import { batonDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { startDetached } from "../system/shell.ts";
import { mayCompile } from "./attempts.ts";

/** A home that is used for less than this is a test's. */
const SETTLING_MS = 10_000;

/** The one program that holds all the hooks. */
export const programIn = (folder: string): string => join(folder, "hooks.aot");

export function promoteIfInUse(folder: string, compiledAtMs: number): void {
  if (Date.now() - compiledAtMs < SETTLING_MS || runtime.env("BATON_NO_AOT") || runtime.env("BUN_OPTIONS")) return;
  try {
    const compiler = join(batonDir(), "lib/compile/machine-code.ts");
    if (mayCompile(programIn(folder)))
      startDetached([process.execPath, "--no-env-file", "--no-install", compiler, folder]);
  } catch {
    // A read-only cache costs only speed.
  }
}
