import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "../deps/path.ts";
import { readText, removeFile, writeAtomically } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, parseObject } from "../text/json.ts";

/** Paths in the copy, and their text. */
export type CopyFiles = Map<string, string>;

/** A copy is already frozen, so it can make further copies without these. */
const CHECKOUT_ONLY = ["lib/deps/esbuild.ts", "lib/install/freeze.ts"];
const IMPORTS_A_PACKAGE = /^(?:export|import) .*?from "(?!node:)/ms;

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const manifestOf = (root: string) => asObject(parseObject(readText(join(root, "package.json")) ?? ""));

export const batonVersion = (): string => String(manifestOf(batonDir()).version);

function sourceFiles(root: string): string[] {
  return ["hooks", "lib"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, String(path))))
    .filter((path) => !CHECKOUT_ONLY.includes(path) && statSync(join(root, path)).isFile())
    .sort();
}

/** Everything that a self-contained copy holds. */
export async function copyFiles(): Promise<CopyFiles> {
  const root = batonDir();
  const files: CopyFiles = new Map(
    ["LICENSE", ...sourceFiles(root)].map((path) => [path, readFileSync(join(root, path), "utf8")]),
  );
  const unfrozen = [...files].filter(([path, text]) => path.startsWith("lib/deps/") && IMPORTS_A_PACKAGE.test(text));
  if (unfrozen.length > 0) {
    const { freeze } = await import("./freeze.ts");
    const paths = unfrozen.map(([path]) => path);
    for (const [path, text] of await freeze(root, paths)) files.set(path, text);
  }
  // With these two beside it, the runtimes look no further up, where the host project's would be.
  files.set(
    "tsconfig.json",
    json({ compilerOptions: { module: "preserve", allowImportingTsExtensions: true, noEmit: true } }),
  );
  const manifest = { name: "baton-hooks", version: batonVersion(), private: true, type: "module" };
  files.set("package.json", json({ ...manifest, files: [...files.keys()] }));
  return files;
}

/** Makes `target` hold `files`, and removes what only an earlier copy had. Returns whether anything changed. */
export function writeCopy(target: string, files: CopyFiles): boolean {
  const earlier = manifestOf(target).files;
  const changed = [...files].filter(([path, text]) => readText(join(target, path)) !== text);
  // The scripts go last, so that none is there before what it imports.
  for (const [path, text] of changed.toReversed()) {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    writeAtomically(join(target, path), text, text.startsWith("#!") ? 0o755 : 0o644);
  }
  for (const path of Array.isArray(earlier) ? earlier.map(String) : []) {
    if (!files.has(path) && !path.includes("..") && runtime.lstat(join(target, path))) removeFile(join(target, path));
  }
  return changed.length > 0;
}
