// Bun spends most of an event on parsing TypeScript, so the launcher runs a cached bytecode copy of each hook.
// It starts this script when that copy is missing; the copy starts it when a source file has changed.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { claim, writeAtomically } from "./files.ts";
import { cacheDir } from "./places.ts";
import { stampOf } from "./stamp.ts";

const ENTRY = join(import.meta.dirname, "compiled-entry.js");

function bundle(entry: string, bytecode: boolean): Promise<Bun.BuildOutput> {
  const files = { [ENTRY]: entry };
  return Bun.build({
    entrypoints: [ENTRY],
    files,
    target: "bun",
    format: "cjs",
    bytecode,
    minify: true,
    metafile: true,
  });
}

/** Projects and worktrees come and go, and each has its own copy of the hooks. */
function forgetRemovedCopies(cache: string, source = "/"): void {
  for (const folder of readdirSync(cache, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const [cached, original] = [join(cache, folder.name), join(source, folder.name)];
    if (existsSync(original)) forgetRemovedCopies(cached, original);
    else rmSync(cached, { recursive: true, force: true });
  }
}

async function compile(script: string, target: string): Promise<void> {
  // The first run leaves only an empty file. In a home that is used once, as in CI, compiling would not pay.
  if (claim(target)) return;
  const { metafile } = await bundle(
    `require("./jit.ts"); require("./stamp.ts"); require(${JSON.stringify(script)});`,
    false,
  );
  const sources = Object.keys(metafile?.inputs ?? {})
    .map((path) => resolve(path))
    .filter((path) => path !== ENTRY);
  // Stamped before the real build, so that an edit made meanwhile is noticed at the next event.
  const facts = { sources, stamp: stampOf(sources), script, target, compiler: import.meta.filename };
  const entry = `
    require("./jit.ts").delayJit();
    const facts = ${JSON.stringify(facts)};
    if (require("./stamp.ts").stampOf(facts.sources) === facts.stamp) require(${JSON.stringify(script)});
    else import(facts.compiler).then(({ compileAndRun }) => compileAndRun(facts.script, facts.target));`;
  for (const output of (await bundle(entry, true)).outputs.toReversed()) {
    const content = new Uint8Array(await output.arrayBuffer());
    writeAtomically(output.kind === "bytecode" ? `${target}.jsc` : target, content);
  }
  forgetRemovedCopies(join(cacheDir(), "compiled"));
}

export async function compileAndRun(script: string, target: string): Promise<void> {
  // A read-only cache costs only speed, and a fault in the source is reported when it runs.
  if (isAbsolute(target)) await compile(script, target).catch(() => {});
  await import(script);
}

const [script, target] = process.argv.slice(2);
if (import.meta.main && script && target) await compileAndRun(script, target);
