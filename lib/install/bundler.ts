import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { bundlerPath } from "../compile/bundler-place.ts";
import { dirname } from "../deps/path.ts";
import { fileInfo, replaceFile } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
import { isCheckout } from "./manifest.ts";

/** Puts esbuild in this machine's data folder. A copy of the hooks has none to give, so there this does nothing. */
export function installBundler(): void {
  if (!isCheckout(batonDir())) return;
  const besideEsbuild = createRequire(import.meta.resolve("esbuild"));
  const binary = besideEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  if (fileInfo(bundlerPath())?.size === fileInfo(binary)?.size) return;
  mkdirSync(dirname(bundlerPath()), { recursive: true, mode: 0o700 });
  replaceFile(bundlerPath(), (scratch) => copyFileSync(binary, scratch));
}
