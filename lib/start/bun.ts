// Bun takes bytecode only from beside a CommonJS file of its own making. The cache holds such a pair for each file.
import { delayJit } from "../system/jit.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";

const sizeOf = (path: string) => fs.statSync(path, { throwIfNoEntry: false })?.size;

/** It no longer fits once Bun or the source has changed, or a cached file was cut. */
const sealOf = (stamp: string, cached: string): string =>
  `${Bun.revision} ${COPY} ${stamp} ${sizeOf(cached)} ${sizeOf(`${cached}.jsc`)}`;

/** Each file takes the bundles that it imports from beside itself. */
const besideItself: Bun.BunPlugin = {
  name: "beside-itself",
  setup(build) {
    build.onResolve({ filter: /\.js\.cjs$/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /\.js$/ }, ({ path, kind }) =>
      kind.startsWith("entry-point") ? undefined : { path: nameOf(path), namespace: "bundle" },
    );
    build.onLoad({ filter: /./, namespace: "bundle" }, ({ path }) => ({
      contents: `module.exports = require("./${path}.cjs");`,
    }));
  },
};

async function compile(source: string, cached: string): Promise<void> {
  // Taken first, so that an edit made meanwhile is noticed at the next start.
  const stamp = stampOf(source);
  const options = { target: "bun", format: "cjs", bytecode: true, minify: true } as const;
  const { outputs } = await Bun.build({ entrypoints: [source], plugins: [besideItself], ...options });
  for (const output of outputs) {
    writeCached(output.kind === "bytecode" ? `${cached}.jsc` : cached, new Uint8Array(await output.arrayBuffer()));
  }
  writeCached(`${cached}.seal`, sealOf(stamp, cached));
}

export async function startOnBun(script: string, cache: string): Promise<void> {
  const source = nameOf(script) === "main.ts" ? `${COPY}/lib/cli/main.ts` : `${COPY}/hooks/${nameOf(script)}`;
  const cachedPath = (path: string) => `${cache}/${nameOf(path)}.cjs`;
  const bundles = fs.readdirSync(BUNDLES).flatMap((name) => (name.endsWith(".js") ? `${COPY}/${BUNDLES}/${name}` : []));
  const stale = [source, ...bundles].filter(
    (path) => readCached(`${cachedPath(path)}.seal`)?.toString() !== sealOf(stampOf(path), cachedPath(path)),
  );
  if (stale.length > 0) {
    try {
      // Bun would read "?" in a path as the start of a query.
      if (cache.includes("?") || !canWrite(cache)) throw new Error("There is no cache.");
      await Promise.all(stale.map((path) => compile(path, cachedPath(path))));
    } catch {
      // That costs only speed. A fault in the source is reported when it runs.
      return import(source);
    }
  }
  delayJit();
  require(cachedPath(source));
}
