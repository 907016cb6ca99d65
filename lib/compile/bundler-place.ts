import { join } from "../deps/path.ts";
import { dataDir } from "../system/places.ts";

/** esbuild, since Deno's own bundler downloads it. It is 11 MB, so it lives once on each machine. */
export const bundlerPath = (): string => join(dataDir(), "bin/esbuild");
