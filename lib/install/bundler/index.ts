// Turns a checkout into the code of a copy: its scripts, over a few bundles. No copy holds the bundler itself.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { join } from "../../deps/path.ts";
import { listFolder, readText, realFolder } from "../../system/read-files.ts";
import { batonDir } from "../../system/standard-folders.ts";
import type { Files } from "../manifest.ts";
import { compile, lateBuiltIns, replacing } from "./compile.ts";
import { withoutExamples } from "./examples.ts";
import { bundleNamer } from "./groups.ts";
import { asComments, licenceOf, withHeader } from "./notices.ts";
import { UNTYPED_ENTRY, withPublicTypes } from "./public-types.ts";
import { lateShelves } from "./shelves.ts";

const COMMAND = "lib/cli/main.ts";
const PUBLIC = "lib/contract/index.ts";
/** No hook loads it as a rule, so the licences cost no time there. */
const WITH_LICENCES = "lib/bundles/cli.js";
const AS_THEY_ARE = ["lib/launch.sh", "lib/config/baton.schema.json"];

const root = realFolder(batonDir());
const sourceOf = (path: string): string => (readText(join(root, path)) ?? "").replaceAll("\r\n", "\n");

export const packageFile = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

/** One module with all its imports inside, as a mod must be. */
export async function standaloneModule(path: string): Promise<string> {
  const { code, packages } = await compile(root, { input: path, external: /^node:/ }, { codeSplitting: false });
  return withHeader([...code.values(), asComments(packages.map(licenceOf))].join(""));
}

/** What stands for this module in a copy: the mods, ready made. */
async function standIn(): Promise<string> {
  const paths = readdirSync(join(root, "lib"), { recursive: true }).map((path) => `lib/${path}`);
  const mods = paths.filter((path) => path.endsWith("/register.ts")).sort();
  const entries = await Promise.all(mods.map(async (path) => [path, await standaloneModule(path)]));
  return `const MODS = ${JSON.stringify(Object.fromEntries(entries))};
    export const standaloneModule = async (path) => MODS[path];
    export const generateCode = undefined, packageFile = undefined;`;
}

/** Rolldown's `charset` leaves comments as they are. */
const withAsciiComments = (code: string): string =>
  code.replace(/^\t*\/?\*.*/gm, (line) => line.replaceAll("…", "...").replace(/[^\t -~]/g, "?"));

/** A script keeps its two lines of shell. */
function asScript(path: string, code: string): string {
  const [shebang, launch] = sourceOf(path).split("\n");
  return `${shebang}\n${launch}\n${withHeader(code.replace(/^#!.*\n/, ""))}`;
}

async function bundles(entries: string[]) {
  let nameOf: ReturnType<typeof bundleNamer> | undefined;
  const plugins = [
    lateBuiltIns,
    withoutExamples,
    lateShelves,
    replacing(join(root, "lib/install/bundler/index.ts"), await standIn()),
    replacing(join(root, PUBLIC), UNTYPED_ENTRY),
  ];
  const input = Object.fromEntries(entries.map((path) => [path, `./${path}`]));
  return compile(
    root,
    { input, plugins, preserveEntrySignatures: "allow-extension" },
    {
      entryFileNames: "[name]",
      chunkFileNames: "lib/bundles/[name].js",
      minifyInternalExports: false,
      // One other character would make a runtime decode the whole bundle, and hold it at twice the size.
      charset: "ascii",
      // A module's top level runs when it is first imported, as in the source, and not when its bundle is loaded.
      strictExecutionOrder: true,
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [
          {
            name(id, graph) {
              nameOf ??= bundleNamer(root, entries, graph);
              return nameOf(id);
            },
          },
        ],
      },
    },
  );
}

/** Rolldown gives its few helpers a file of their own, which every start would have to open. */
function moveHelpersToCore(code: Files): void {
  const [core, helpers] = ["lib/bundles/core.js", "lib/bundles/rolldown-runtime.js"];
  const importOfHelpers = /^import .*"\.\/rolldown-runtime\.js";$/m;
  code.set(
    core,
    (code.get(core) ?? "").replace(importOfHelpers, () => code.get(helpers) ?? ""),
  );
  code.delete(helpers);
  for (const [path, text] of code)
    code.set(path, text.replace(/^(import .*\/)rolldown-runtime\.js";$/m, '$1core.js";'));
}

/** Before it starts, Deno reads every bundle that a late import names in one piece. Bun joins the two when it compiles. */
const withSplitLateImports = (code: string): string =>
  code.replace(/\bimport\(("\.[\w./]+)\.js"\)/g, 'import($1" + ".js")');

/** Deno needs none. */
async function loader(input: string, format: "esm" | "cjs"): Promise<string> {
  const { code } = await compile(root, { input, external: /^node:/ }, { format, codeSplitting: false });
  return withHeader([...code.values()].join(""));
}

/** The files of a copy that come from Baton's source. */
export async function generateCode(): Promise<Files> {
  const hooks = listFolder(join(root, "hooks")).filter((name) => name.endsWith(".ts"));
  const scripts = [...hooks.sort().map((name) => `hooks/${name}`), COMMAND];
  const { code, packages } = await bundles([...scripts, PUBLIC]);
  moveHelpersToCore(code);
  code.set(
    WITH_LICENCES,
    code.get(WITH_LICENCES) + asComments([sourceOf("LICENSE").trim(), ...packages.map(licenceOf)]),
  );
  const finish = (path: string, text: string) =>
    scripts.includes(path)
      ? asScript(path, text)
      : withHeader(path === PUBLIC ? withPublicTypes(root, text) : withAsciiComments(text));
  return new Map([
    ...AS_THEY_ARE.map((path) => [path, sourceOf(path)] as const),
    ["lib/start-bun.js", await loader("lib/start/bun.ts", "esm")],
    ["lib/start-node.cjs", await loader("lib/start/node.ts", "cjs")],
    ...Array.from(code, ([path, text]) => [path, finish(path, withSplitLateImports(text))] as const),
  ]);
}
