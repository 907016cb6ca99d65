// Which bundle each module goes into. A runtime pays for all of a bundle that it loads, and for those that it imports.
// All import "core". "shared" also imports "writing", "conversation" imports "shared", and "cli" imports all.
import { relative } from "../../deps/path.ts";
import type { ChunkingContext } from "../../deps/rolldown.ts";

type Bundle = "core" | "shell" | "writing" | "shared" | "conversation" | "cli";

const FEATURES_OF_A_CALL = ["guard", "format", "mask", "undo"];
const FOUNDATIONS = ["config", "contract", "git", "secrets", "system", "text"];
/** The mask mod runs it at each prompt, so it is sorted like a hook's code. */
const MASK_COMMAND = ["lib/cli/main.ts", "lib/cli/mask.ts"];

/** Where each bundle starts: at these files, and at those below these folders that some hook can reach. */
export const STARTS: [Bundle, string[]][] = [
  [
    "core",
    [
      "hooks/pre-tool-use.ts",
      "lib/git/head.ts",
      "lib/text/words.ts",
      "lib/guard/judge/findings.ts",
      "lib/config/apply.ts",
      "lib/undo/after-call.ts",
      "lib/undo/finish-commands.ts",
    ],
  ],
  ["shell", ["lib/commands/"]],
  ["writing", ["lib/undo/begin-command.ts", "lib/undo/store/saved-index.ts", "lib/format/foresee.ts"]],
  [
    "shared",
    [
      "hooks/post-tool-",
      "hooks/pre-skill-",
      "lib/log.ts",
      ...MASK_COMMAND,
      ...[...FEATURES_OF_A_CALL, ...FOUNDATIONS].map((name) => `lib/${name}/`),
    ],
  ],
  ["cli", ["lib/search/", "lib/retention/"]],
  ["conversation", ["hooks/", "lib/"]],
];
const SHELL_PARSER = "lib/deps/unbash.ts";

/** The bundle that all of these can import without loading one another. */
function commonBundle(users: Set<Bundle>): Bundle {
  const [first = "cli", second] = STARTS.map(([bundle]) => bundle).filter(
    (bundle) => bundle !== "cli" && users.has(bundle),
  );
  // Each in that order may import those before it, but none imports "shell", whose parser most events can do without.
  return first === "shell" && second ? "core" : first;
}

/** `entries` stay files of their own. All paths are below `root`. */
export function bundleNamer(root: string, entries: string[], graph: ChunkingContext): (id: string) => Bundle | null {
  const isOwnCode = (id: string) => /^(?:hooks|lib)\/(?!deps\/)/.test(relative(root, id));

  function reachedFrom(starts: string[], followsLate: (id: string) => boolean = () => false): Set<string> {
    const reached = new Set(starts);
    for (const id of reached) {
      const { importedIds = [], dynamicallyImportedIds = [] } = graph.getModuleInfo(id) ?? {};
      for (const next of [...importedIds, ...dynamicallyImportedIds.filter(followsLate)]) reached.add(next);
    }
    return reached;
  }

  function startedIn(id: string): Bundle {
    const path = relative(root, id);
    const [bundle = "cli"] = STARTS.find(([, starts]) => starts.some((start) => path.startsWith(start))) ?? [];
    if (entries.includes(path) || !reachedFrom([id]).has(`${root}/${SHELL_PARSER}`)) return bundle;
    // Otherwise the parser would move into "core".
    return bundle === "conversation" || bundle === "cli" ? "cli" : "shell";
  }

  const hooks = entries.filter((path) => path.startsWith("hooks/")).map((path) => `${root}/${path}`);
  const isNoOtherCommand = (id: string) => !id.startsWith(`${root}/lib/cli/`);
  const ownCode = [
    ...reachedFrom([...hooks, ...MASK_COMMAND.map((path) => `${root}/${path}`)], isNoOtherCommand),
  ].filter(isOwnCode);
  const users = new Map<string, Set<Bundle>>();
  for (const [bundle, starts] of Map.groupBy(ownCode, startedIn)) {
    // A package that is imported late goes with its importer, unless that is on every call's path.
    const takesLatePackages = bundle !== "core" && bundle !== "shell" && bundle !== "writing";
    for (const id of reachedFrom(starts, (late) => takesLatePackages && !isOwnCode(late))) {
      users.set(id, (users.get(id) ?? new Set<Bundle>()).add(bundle));
    }
  }
  return (id) => (entries.includes(relative(root, id)) ? null : commonBundle(users.get(id) ?? new Set()));
}
