// Which bundle each module goes into. A runtime pays for all of a bundle that it loads, so the guard's path stands apart.
import { relative } from "../../deps/path.ts";
import type { ChunkingContext } from "../../deps/rolldown.ts";

/** What most events load, and then what most tool calls do. Their static imports come with them. */
const EVERY_EVENT = ["lib/contract/run.ts", "lib/config/apply.ts", "lib/undo/after-call.ts"];
const EVERY_CALL = ["hooks/pre-tool-use.ts", "lib/commands/line.ts"];
/** Two commands in five take a snapshot before and after they run. */
const SNAPSHOTS = ["lib/undo/begin-command.ts", "lib/undo/reminder.ts"];

/** The rest goes by its folder in lib/. A folder that is not named here goes into "conversation". */
const FOLDERS: Record<string, string[]> = {
  shared: ["config", "contract", "git", "secrets", "settings", "system", "text", "log.ts"],
  tools: ["guard", "commands", "format"],
  cli: ["cli", "doctor", "install"],
};

function reachedFrom(starts: string[], graph: ChunkingContext, withLateImports: boolean): Set<string> {
  const reached = new Set(starts);
  for (const id of reached) {
    const module = graph.getModuleInfo(id);
    if (!module) continue;
    for (const next of [...module.importedIds, ...(withLateImports ? module.dynamicallyImportedIds : [])])
      reached.add(next);
  }
  return reached;
}

/** `entries` stay files of their own. All paths are below `root`. */
export function bundleNamer(root: string, entries: string[], graph: ChunkingContext): (id: string) => string | null {
  const idsOf = (paths: string[]) => paths.map((path) => `${root}/${path}`);
  const core = reachedFrom(idsOf(EVERY_EVENT), graph, false);
  const guard = reachedFrom(idsOf(EVERY_CALL), graph, false);
  const snapshots = reachedFrom(idsOf(SNAPSHOTS), graph, false);
  const hooks = reachedFrom(idsOf(entries.filter((path) => path.startsWith("hooks/"))), graph, true);

  const needsTools = (id: string) => [...reachedFrom([id], graph, false)].some((each) => homeOf(each) === "tools");

  function homeOf(id: string): string | undefined {
    const [top, folder = ""] = relative(root, id).split("/");
    if (top !== "lib" || folder === "deps") return undefined;
    return Object.keys(FOLDERS).find((name) => FOLDERS[name]?.includes(folder)) ?? "conversation";
  }

  /** Undefined for a package that goes with its users. A bundle that imported the guard's would pay for all of it. */
  function ownBundle(id: string): string | undefined {
    if (core.has(id)) return "core";
    if (!hooks.has(id)) return "cli";
    if (snapshots.has(id)) return id.startsWith(`${root}/lib/undo/`) && !guard.has(id) ? "undo" : "core";
    const home = homeOf(id);
    if (guard.has(id) && id.startsWith(`${root}/lib/undo/`)) return "guard";
    if (guard.has(id)) return home && home !== "tools" ? "core" : home && "guard";
    return home === "conversation" && needsTools(id) ? "tools" : home;
  }

  /** A package goes with the code that uses it. */
  function usersBundle(id: string): string {
    const [seen, names] = [new Set([id]), new Set<string>()];
    for (const each of seen) {
      const [name, module] = [ownBundle(each), graph.getModuleInfo(each)];
      if (name) names.add(name);
      else for (const user of [...(module?.importers ?? []), ...(module?.dynamicImporters ?? [])]) seen.add(user);
    }
    const [only = "cli", other] = [...names].filter((name) => name !== "cli");
    if (guard.has(id)) return [...names].every((name) => ["guard", "tools", "cli"].includes(name)) ? "guard" : "core";
    return other || only === "core" || only === "guard" ? "shared" : only;
  }

  return (id) => (idsOf(entries).includes(id) ? null : (ownBundle(id) ?? usersBundle(id)));
}
