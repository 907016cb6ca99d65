// Becomes the copy's lib/start-bun.js, which starts a script from its bytecode, and makes that where the cache lacks it.
import { announcedRun } from "../system/hook-run.ts";
import { delayJit } from "../system/jit.ts";
import { CACHE, SCRIPT } from "./arguments.ts";
import { compile } from "./bun-compile.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";

const folder = `${CACHE}/bun`;
const cachedPath = (source: string): string => `${folder}/${nameOf(source)}.cjs`;

const stampsOf = (paths: string[]): string => paths.map(stampOf).join();

/** It no longer fits once Bun, a source or a cached file has changed. */
function sealOf(sources: string[], sourceStamps: string): string {
  const cached = sources.map(cachedPath).flatMap((path) => [path, `${path}.jsc`]);
  return `${Bun.revision} ${COPY} ${sourceStamps} ${stampsOf(cached)}`;
}

/** Compiles these files, unless the cache has them all. Throws where it cannot be written. */
async function refresh(name: string, sources: string[]): Promise<void> {
  const seal = `${folder}/${name}.seal`;
  // Taken first, so that an edit made meanwhile is noticed at the next start.
  const sourceStamps = stampsOf(sources);
  if (readCached(seal)?.toString() === sealOf(sources, sourceStamps)) return;
  // Bun would read "?" in a path as the start of a query.
  if (folder.includes("?") || !canWrite(folder)) throw new Error("There is no cache.");
  await Promise.all(sources.map((source) => compile(source, cachedPath(source))));
  writeCached(seal, sealOf(sources, sourceStamps));
}

delayJit();
const script = nameOf(SCRIPT) === "main.ts" ? `${COPY}/lib/cli/main.ts` : `${COPY}/hooks/${nameOf(SCRIPT)}`;
const bundles = fs.readdirSync(BUNDLES).filter((name) => name.endsWith(".js"));
const bundlePaths = bundles.map((name) => `${COPY}/${BUNDLES}/${name}`);
await Promise.all([refresh(nameOf(script), [script]), refresh("bundles", bundlePaths)]).then(
  () => require(cachedPath(script)),
  // That costs only speed. A fault in the source is reported when it runs.
  () => import(script),
);
await announcedRun();
