// Bun takes bytecode only from beside a CommonJS file of its own making. The cache holds such a pair for each file.
import { delayJit } from "../system/jit.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";

const cachedPath = (source: string, cache: string): string => `${cache}/${nameOf(source)}.cjs`;

/** It no longer fits once Bun, the source or a cached file has changed. */
const sealOf = (stamp: string, cached: string): string =>
  `${Bun.revision} ${COPY} ${stamp} ${stampOf(cached)} ${stampOf(`${cached}.jsc`)}`;

/** Each file takes the bundles that it imports from beside itself. */
const besideItself: Bun.BunPlugin = {
  name: "beside-itself",
  setup(build) {
    build.onResolve({ filter: /\.js\.cjs$/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /\.js$/ }, ({ path, kind }) =>
      kind.startsWith("entry-point") ? undefined : { path: nameOf(path), namespace: "bundle" },
    );
    // After a shebang, Bun 1.3 overlooks its own mark on a cached file, and runs nothing of it.
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: fs.readFileSync(path, "utf8").replace(/^#!.*/, "") }));
    // Bun copies the own properties of what an import gives, so this gives it none.
    build.onLoad({ filter: /./, namespace: "bundle" }, ({ path }) => ({
      contents: `module.exports = Object.create(require("./${path}.cjs"));`,
    }));
  },
};

async function compile(source: string, cached: string): Promise<void> {
  // Taken first, so that an edit made meanwhile is noticed at the next start.
  const stamp = stampOf(source);
  const define = { "import.meta.dirname": JSON.stringify(`${COPY}/${BUNDLES}`) };
  const options = { target: "bun", format: "cjs", bytecode: true, minify: true } as const;
  const { outputs } = await Bun.build({ entrypoints: [source], plugins: [besideItself], define, ...options });
  for (const output of outputs) {
    writeCached(output.kind === "bytecode" ? `${cached}.jsc` : cached, new Uint8Array(await output.arrayBuffer()));
  }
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
  await Promise.all(stale.map((source) => compile(source, cachedPath(source, cache))));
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
