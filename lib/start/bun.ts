// Starts a script on Bun from its bytecode, which is made first where the cache lacks it.
import { delayJit } from "../system/jit.ts";
import { compile } from "./bun-compile.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";

const cachedPath = (source: string, cache: string): string => `${cache}/${nameOf(source)}.cjs`;

/** It no longer fits once Bun, the source or a cached file has changed. */
const sealOf = (stamp: string, cached: string): string =>
  `${Bun.revision} ${COPY} ${stamp} ${stampOf(cached)} ${stampOf(`${cached}.jsc`)}`;

async function cacheAnew(source: string, cached: string): Promise<void> {
  // Taken first, so that an edit made meanwhile is noticed at the next start.
  const stamp = stampOf(source);
  await compile(source, cached);
  writeCached(`${cached}.seal`, sealOf(stamp, cached));
}

/** Compiles those of the files that the cache lacks. Throws where it cannot be written. */
async function refresh(sources: string[], cache: string): Promise<void> {
  const isFresh = (source: string, cached = cachedPath(source, cache)) =>
    readCached(`${cached}.seal`)?.toString() === sealOf(stampOf(source), cached);
  const stale = sources.filter((source) => !isFresh(source));
  if (stale.length === 0) return;
  // Bun would read "?" in a path as the start of a query.
  if (cache.includes("?") || !canWrite(cache)) throw new Error("There is no cache.");
  await Promise.all(stale.map((source) => cacheAnew(source, cachedPath(source, cache))));
}

export async function startOnBun(script: string, cache: string): Promise<void> {
  delayJit();
  const source = nameOf(script) === "main.ts" ? `${COPY}/lib/cli/main.ts` : `${COPY}/hooks/${nameOf(script)}`;
  const bundles = fs.readdirSync(BUNDLES).flatMap((name) => (name.endsWith(".js") ? `${COPY}/${BUNDLES}/${name}` : []));
  try {
    await refresh([source, ...bundles], cache);
  } catch {
    // That costs only speed. A fault in the source is reported when it runs.
    return import(source);
  }
  require(cachedPath(source, cache));
}
