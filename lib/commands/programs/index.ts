import type { Program } from "../program.ts";
import { recordFitting, recordNamed, type Shelf, shelf } from "../shelf.ts";
import { AGENTS } from "./agents.ts";
import { ARCHIVERS } from "./archivers.ts";
import { BUILTINS } from "./builtins.ts";
import { CLOUDS } from "./clouds.ts";
import { CODE_HOSTS } from "./code-hosts.ts";
import { CONTAINERS } from "./containers.ts";
import { DATABASES } from "./databases.ts";
import { DISKS } from "./disks.ts";
import { FILES } from "./file-tools.ts";
import { FINDERS } from "./find.ts";
import { GIT } from "./git.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { KEYS } from "./keys.ts";
import { MACOS } from "./macos.ts";
import { PRINTERS } from "./printers.ts";
import { READERS } from "./readers.ts";
import { REMOTES } from "./remotes.ts";
import { RUNNERS } from "./runners.ts";
import { SEARCHERS } from "./searchers.ts";
import { TRANSFERS } from "./transfers.ts";
import { UNLISTED } from "./unlisted.ts";
import { WRAPPERS } from "./wrappers.ts";

export const PROGRAMS: Shelf[] = [
  shelf(GIT),
  shelf(READERS),
  shelf(SEARCHERS),
  shelf(PRINTERS),
  shelf(BUILTINS),
  shelf(CODE_HOSTS),
  shelf(FILES),
  shelf(FINDERS),
  shelf(RUNNERS),
  shelf(WRAPPERS),
  shelf(INTERPRETERS),
  shelf(ARCHIVERS),
  shelf(TRANSFERS),
  shelf(REMOTES),
  shelf(CONTAINERS),
  shelf(DATABASES),
  shelf(CLOUDS),
  shelf(KEYS),
  shelf(MACOS),
  shelf(DISKS),
  shelf(AGENTS),
];

const FALLBACK = shelf(UNLISTED);

export const programNamed = (name: string): Program | undefined => recordNamed(PROGRAMS, name);

/** The record for a name like `python3.12`, `prisma@latest`, `mkfs.ext4`, or Homebrew's `gcat` for GNU's `cat`. */
function relativeOf(name: string): Program | undefined {
  if (name.length > 100) return undefined;
  return (
    programNamed(name.replace(/(?<=[a-z])[\d.]+$|(?<=.)@.*/, "")) ??
    recordFitting(PROGRAMS, name) ??
    (name.startsWith("g") ? programNamed(name.slice(1)) : undefined)
  );
}

/** For a name that has no record of its own. */
export const standInFor = (name: string): Program => relativeOf(name) ?? (FALLBACK.records()[0] as Program);
