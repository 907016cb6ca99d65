// Which files a command takes from below a folder.
import type { Sweep } from "./effects.ts";

/** What ripgrep's `--glob` and `--type` select. */
export function ripgrepGlobs(globs: string[], types: string[]): Pick<Sweep, "include" | "exclude"> {
  const endings = types.flatMap((type) => (type === "yaml" ? ["*.yaml", "*.yml"] : `*.${type}`));
  return {
    include: [...globs.filter((glob) => !glob.startsWith("!")), ...endings],
    exclude: globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
  };
}

export function allFilesBut(exclude: string[]): Sweep {
  return { hidden: true, files: "all", include: [], exclude };
}
