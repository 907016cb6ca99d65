// Compiles one hook for Deno, which otherwise opens and checks each of some 90 modules at every start.
import { basename, dirname, join, resolve } from "../deps/path.ts";
import { readText, removeFile, writeAtomically } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, parseObject } from "../text/json.ts";
import { bundlerPath } from "./bundler-place.ts";
import { forgetRemovedCopies, publishFor, succeeds } from "./cache.ts";
import { literal, recompiling, STAMP_IMPORT, selfChecking } from "./entry.ts";

const OPTIONS = [
  "--bundle",
  "--format=esm",
  "--minify",
  "--external:node:*",
  "--external:data:*",
  "--tsconfig-raw={}",
  "--log-level=error",
];

/** Writes `${scratch}.mjs`, and returns the files that went into it. */
async function bundle(entry: string, scratch: string): Promise<string[]> {
  writeAtomically(`${scratch}.js`, entry);
  // `batonDir` is the one user of this.
  const folder = `--define:import.meta.dirname=${literal(join(batonDir(), "lib/system"))}`;
  await succeeds(
    [bundlerPath(), `${scratch}.js`, ...OPTIONS, folder, `--outfile=${scratch}.mjs`, `--metafile=${scratch}.json`],
    "/",
  );
  const inputs = Object.keys(asObject(parseObject(readText(`${scratch}.json`) ?? "")?.inputs));
  return inputs.map((path) => resolve("/", path)).filter((path) => basename(path) !== basename(`${scratch}.js`));
}

export async function compileHook(script: string, target: string): Promise<void> {
  const scratch = `${target}.${runtime.pid}`;
  // Deno stores its code cache only once the event loop turns, and a hook may exit before that. An import turns it.
  const run = `await import("data:text/javascript,"); await import(${literal(script)});`;
  try {
    // The launcher's last argument has the flags that it starts a bundle with. Deno refuses any that V8 does not know.
    await succeeds([Deno.execPath(), "eval", "--no-config", ...runtime.args.slice(-1), "0"]);
    await bundle(STAMP_IMPORT + selfChecking(await bundle(run, scratch), run, recompiling(script, target)), scratch);
    writeAtomically(join(dirname(target), "package.json"), "{}\n");
    await publishFor("deno", Deno.execPath(), `${scratch}.mjs`, target);
  } finally {
    for (const ending of ["js", "mjs", "json"]) removeFile(`${scratch}.${ending}`);
  }
  forgetRemovedCopies();
}
