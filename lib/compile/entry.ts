// The first lines of a compiled hook.
import { dirname, join } from "../deps/path.ts";
import { stampOf } from "./stamp.ts";

export const literal = (value: unknown): string => JSON.stringify(value);

/** One of the modules beside this one, as an import's specifier. */
export const sibling = (name: string): string => literal(join(import.meta.dirname, name));

/** Goes before the code of `selfChecking`. */
export const STAMP_IMPORT = `import { stampOf } from ${sibling("stamp.ts")};`;

/**
 * Code that runs `fresh` while the files are as they are now, and otherwise `stale`.
 * Call it before the build that reads them, so that an edit made meanwhile is noticed at the next event.
 */
export function selfChecking(files: string[], fresh: string, stale: string): string {
  // Bundlers resolve links, so one that is pointed elsewhere shows only in its folder.
  const sources = [...files, ...new Set(files.map(dirname))];
  return `if (stampOf(${literal(sources)}) === ${literal(stampOf(sources))}) { ${fresh} } else { ${stale} }`;
}

/** The specifier is in a variable, so that the compiler is loaded from its source and not bundled. */
export const recompiling = (script: string, target: string): string => `
  const compiler = [${literal(import.meta.url.replace(/[^/]*$/, "main.ts"))}];
  import(compiler.pop()).then(({ recompileAndRun }) => recompileAndRun(${literal(script)}, ${literal(target)}));`;
