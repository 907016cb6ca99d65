import type { Call, Program, Programs } from "./call.ts";
import { DATABASES } from "./databases.ts";
import { DISKS } from "./disks.ts";
import { FILES } from "./files.ts";
import { FINDERS } from "./find.ts";
import { git } from "./git.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { isListed } from "./options.ts";
import { PRINTERS } from "./printers.ts";
import { READERS } from "./readers.ts";
import { REMOTES } from "./remotes.ts";
import { SERVICES } from "./services.ts";
import { TRANSFERS } from "./transfers.ts";
import { WRAPPERS } from "./wrappers.ts";

/** In these, a `--help` may belong to the command that they run. */
const RUN_OTHERS: Programs[] = [PRINTERS, WRAPPERS, REMOTES, FINDERS, INTERPRETERS];
const ACT_ALONE: Programs[] = [{ "git hub": git }, READERS, FILES, TRANSFERS, ...DISKS, ...DATABASES, ...SERVICES];

function asksForHelp({ args }: Call): boolean {
  const first = args.find((arg) => arg === "--" || arg === "--help" || arg === "-help");
  return (first !== undefined && first !== "--") || args[0] === "help" || args[0] === "--version";
}

/** Searching the keys costs less than indexing them, in a process that looks up a few names. */
function rowsFor(name: string, tables: Programs[]): Program[] {
  const rows: Program[] = [];
  for (const table of tables) for (const names in table) if (isListed(names, name)) rows.push(table[names] as Program);
  return rows;
}

const known = new Map<string, Program | undefined>();

function lookUp(name: string): Program | undefined {
  const [runners, actors] = [rowsFor(name, RUN_OTHERS), rowsFor(name, ACT_ALONE)];
  if (runners.length + actors.length === 0) {
    // python3.12, mkfs.ext4, prisma@latest, kafka-topics.sh, and Homebrew's names for the GNU tools.
    const plain = name.replace(
      /(?<=[a-z])[\d.]+$|(?<=^mkfs)\..*|(?<=^newfs)_.*|(?<=^kafka.*)\.sh$|(?<=.)@.*|^g(?=rm$|find$|sed$|dd$|cp$|mv$)/,
      "",
    );
    return plain === name ? undefined : lookUp(plain);
  }
  return (call) => {
    const outputs = [...runners, ...(asksForHelp(call) ? [] : actors)].map((program) => program(call));
    return outputs.find((output) => output !== undefined);
  };
}

/** All that the tables know of a program. */
export function programNamed(name: string): Program | undefined {
  if (name.length > 100 || name.includes(" ")) return undefined;
  if (!known.has(name)) known.set(name, lookUp(name));
  return known.get(name);
}
