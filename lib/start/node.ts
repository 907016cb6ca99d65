// Becomes the copy's lib/start-node.cjs.
// Node 20 loads no file that ends in .ts and caches no ES module, so this loads a copy's files through `node:vm`.

import type { Module, SourceTextModule } from "node:vm";
import { CACHE, SCRIPT } from "./arguments.ts";
import { BUNDLES, COPY, canWrite, fs, nameOf, readCached, stampOf, writeCached } from "./cache-files.ts";
import { addMissingFunctions } from "./polyfills.ts";

/** In cached code, Node no longer knows whose `import()` it is. Those of bundles, and of ShellCheck, become calls. */
const LATE_IMPORT = /import\((?="\.|.*pathToFileURL)/g;

type Compile = (cachedData?: Buffer) => SourceTextModule;

/** A cached file is this line, and then V8's data. */
const sealOf = (stamp: string, data: Buffer): string => `${stamp} ${data.length}\n`;

function fromCache(cached: string, stamp: string, compile: Compile): SourceTextModule | undefined {
  const stored = readCached(cached);
  if (!stored) return undefined;
  const start = stored.indexOf("\n") + 1;
  const data = stored.subarray(start);
  try {
    return stored.toString("latin1", 0, start) === sealOf(stamp, data) ? compile(data) : undefined;
  } catch {
    // The data is another V8's.
    return undefined;
  }
}

function compileAndCache(cached: string, stamp: string, compile: Compile): SourceTextModule {
  const v8: typeof import("node:v8") = require("node:v8");
  // Otherwise the data would hold only the top level, and no function.
  v8.setFlagsFromString("--no-lazy");
  const module = compile();
  v8.setFlagsFromString("--lazy");
  const data = (module as SourceTextModule & { createCachedData(): Buffer }).createCachedData();
  try {
    writeCached(cached, Buffer.concat([Buffer.from(sealOf(stamp, data)), data]));
  } catch {
    // A full disk costs only speed.
  }
  return module;
}

async function startOnNode(script: string, cache: string): Promise<void> {
  const vm: typeof import("node:vm") = require("node:vm");
  const modules = new Map<string, Module>();
  let linking = Promise.resolve();

  function load(path: string): Module {
    const stamp = stampOf(path);
    const dirname = path.slice(0, path.lastIndexOf("/"));
    const compile: Compile = (cachedData) =>
      new vm.SourceTextModule(fs.readFileSync(path, "utf8").replace(LATE_IMPORT, "importLate("), {
        identifier: path,
        cachedData,
        initializeImportMeta: (meta) => Object.assign(meta, { dirname }),
      });
    const cached = `${cache}/${nameOf(path)}.v8`;
    return fromCache(cached, stamp, compile) ?? (canWrite(cache) ? compileAndCache(cached, stamp, compile) : compile());
  }

  function bundle(specifier: string): Module {
    const name = nameOf(specifier);
    const module = modules.get(name) ?? load(`${COPY}/${BUNDLES}/${name}`);
    modules.set(name, module);
    return module;
  }

  async function run(module: Module): Promise<Module> {
    // Two graphs that share a bundle cannot be linked at the same time.
    linking = linking.then(() => (module.status === "unlinked" ? module.link(bundle) : undefined));
    await linking;
    if (module.status === "linked") await module.evaluate();
    return module;
  }

  const importLate = async (specifier: string) =>
    specifier.startsWith(".") ? (await run(bundle(specifier))).namespace : import(specifier);
  Object.assign(globalThis, { importLate });
  addMissingFunctions();
  await run(load(fs.realpathSync.native(script)));
}

startOnNode(SCRIPT, `${CACHE}/node`);
