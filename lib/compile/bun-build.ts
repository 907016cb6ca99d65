import { join, resolve } from "../deps/path.ts";

/** It exists only in memory. Here, the copy's own package.json and tsconfig.json apply to it. */
export const ENTRY = join(import.meta.dirname, "compiled-entry.js");

/** As CommonJS, which is what bytecode needs and what keeps each module's `import.meta.dirname`. */
export function build(entry: string, bytecode = false): Promise<Bun.BuildOutput> {
  const files = { [ENTRY]: entry };
  return Bun.build({
    entrypoints: [ENTRY],
    files,
    target: "bun",
    format: "cjs",
    bytecode,
    minify: true,
    metafile: true,
  });
}

export async function sourcesOf(entry: string): Promise<string[]> {
  const { metafile } = await build(entry);
  const inputs = Object.keys(metafile?.inputs ?? {}).map((path) => resolve(path));
  return inputs.filter((path) => path !== ENTRY);
}
