// Bun takes bytecode only from beside a CommonJS file of its own making. This makes such a pair of a script or a bundle.
import { BUNDLES, COPY, fs, nameOf, writeCached } from "./cache-files.ts";

/** Bun would define each export by itself, and twice. One literal takes a fraction of that time. */
function exportsInOneObject(bundle: string): string {
  const { exports } = new Bun.Transpiler({ loader: "js" }).scan(fs.readFileSync(bundle));
  const getters = exports.map((name) => `get ${name}() { return bundle.${name}; }`);
  return `import * as bundle from ${JSON.stringify(bundle)}; export const all = { ${getters} };`;
}

/** Bun copies the own properties of what an import gives, so this gives it none, and inherits them once one is read. */
const loadedAtFirstUse = (bundle: string): string => `module.exports = Object.create(new Proxy({}, {
  get: (_, name, imported) => Object.setPrototypeOf(imported, require("./${bundle}.cjs").all)[name],
}));`;

/** The cached file of `source` takes the other bundles from beside itself. */
const besideItself = (source: string): Bun.BunPlugin => ({
  name: "beside-itself",
  setup(build) {
    build.onResolve({ filter: /\.js\.cjs$/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /\.js$/ }, ({ path, kind }) => {
      // Bun 1.3 would take two modules of one path for the same, whatever their namespaces.
      if (kind.startsWith("entry-point")) return { path: "all", namespace: "exports" };
      return path === source ? { path, namespace: "file" } : { path: nameOf(path), namespace: "bundle" };
    });
    // After a shebang, Bun 1.3 overlooks its own mark on a cached file, and runs nothing of it.
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: fs.readFileSync(path, "utf8").replace(/^#!.*/, "") }));
    build.onLoad({ filter: /./, namespace: "exports" }, () => ({ contents: exportsInOneObject(source) }));
    build.onLoad({ filter: /./, namespace: "bundle" }, ({ path }) => ({ contents: loadedAtFirstUse(path) }));
  },
});

/** Writes the file `cached`, and its bytecode beside it. */
export async function compile(source: string, cached: string): Promise<void> {
  const define = { "import.meta.dirname": JSON.stringify(`${COPY}/${BUNDLES}`) };
  const options = { target: "bun", format: "cjs", bytecode: true, minify: true } as const;
  const { outputs } = await Bun.build({ entrypoints: [source], plugins: [besideItself(source)], define, ...options });
  for (const output of outputs) {
    writeCached(output.kind === "bytecode" ? `${cached}.jsc` : cached, new Uint8Array(await output.arrayBuffer()));
  }
}
