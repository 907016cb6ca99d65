// Becomes the copy's lib/start-bun.js, which starts a script from its bytecode, and makes that where the cache lacks it.
import { announcedRun } from "../system/hook-run.ts";
import { delayJit } from "../system/jit.ts";
import { CACHE, SCRIPT } from "./arguments.ts";
import { compile } from "./bun-compile.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";

const folder = `${CACHE}/bun`;
const cachedPath = (source: string): string => `${folder}/${nameOf(source)}.cjs`;

/** It no longer fits once Bun, the source or a cached file has changed. */
const sealOf = (stamp: string, cached: string): string =>
  `${Bun.revision} ${COPY} ${stamp} ${stampOf(cached)} ${stampOf(`${cached}.jsc`)}`;

function isFresh(source: string): boolean {
  const cached = cachedPath(source);
  return readCached(`${cached}.seal`)?.toString() === sealOf(stampOf(source), cached);
}

async function cacheAnew(source: string): Promise<void> {
  const cached = cachedPath(source);
  // Taken first, so that an edit made meanwhile is noticed at the next start.
  const stamp = stampOf(source);
  await compile(source, cached);
  writeCached(`${cached}.seal`, sealOf(stamp, cached));
}

/** Compiles those of the files that the cache lacks. Throws where it cannot be written. */
async function refresh(sources: string[]): Promise<void> {
  const stale = sources.filter((source) => !isFresh(source));
  if (stale.length === 0) return;
  // Bun would read "?" in a path as the start of a query.
  if (folder.includes("?") || !canWrite(folder)) throw new Error("There is no cache.");
  await Promise.all(stale.map(cacheAnew));
}

delayJit();
const script = nameOf(SCRIPT) === "main.ts" ? `${COPY}/lib/cli/main.ts` : `${COPY}/hooks/${nameOf(SCRIPT)}`;
const bundles = fs.readdirSync(BUNDLES).filter((name) => name.endsWith(".js"));
await refresh([script, ...bundles.map((name) => `${COPY}/${BUNDLES}/${name}`)]).then(
  () => require(cachedPath(script)),
  // That costs only speed. A fault in the source is reported when it runs.
  () => import(script),
);
await announcedRun();
