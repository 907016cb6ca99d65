import { fits } from "../phrases.ts";
import type { Program } from "../program.ts";
import { AGENTS } from "./agents.ts";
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
import { WRAPPERS } from "./wrappers.ts";

/** The most used come first. */
export const PROGRAMS: Program[] = [
  ...[GIT, READERS, SEARCHERS, PRINTERS, BUILTINS, CODE_HOSTS, FILES, FINDERS, RUNNERS, WRAPPERS, INTERPRETERS],
  ...[TRANSFERS, REMOTES, CONTAINERS, DATABASES, CLOUDS, KEYS, MACOS, DISKS, AGENTS],
].flat();

/** Searching costs less than indexing, in a process that looks up a few names. */
export const programNamed = (name: string): Program | undefined => PROGRAMS.find(({ names }) => names.includes(name));

/** The record for a name like `python3.12`, `prisma@latest`, `mkfs.ext4`, or Homebrew's `gcat` for GNU's `cat`. */
export function relativeOf(name: string): Program | undefined {
  if (name.length > 100) return undefined;
  const plain = name.replace(/(?<=[a-z])[\d.]+$|(?<=.)@.*/, "");
  return (
    programNamed(plain) ??
    PROGRAMS.find(({ names }) => names.some((each) => each.endsWith("*") && fits(each, name))) ??
    (name.startsWith("g") ? programNamed(name.slice(1)) : undefined)
  );
}
