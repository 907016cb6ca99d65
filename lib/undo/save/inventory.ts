// What `git status` does not tell about a work tree. Finding it out costs more than a status, so it is kept.

import { filterNames } from "../../git/filters.ts";
import type { Repository } from "../../git/repository.ts";
import { git, gitPaths } from "../../git/run.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { HOUR } from "../../text/age.ts";
import { parentsOf } from "../relative-paths.ts";
import type { SavedRepository } from "../snapshot.ts";
import { stampOf } from "../stamps.ts";
import { executable, type TrackedModes } from "../tracked-modes.ts";
import { type FileSaver, look } from "./file-saver.ts";

export interface Inventory {
  indexStamp: string;
  submodules: string[];
  /** Marked assume-unchanged or skip-worktree, so that git would not report an edit. */
  unwatched: string[];
  /** Those that a filter changes on their way into git, as nbstripout does. Git could not give them back exactly. */
  filtered?: string[];
  tracked?: SavedRepository["tracked"];
  /** When the rest is to be looked up again, and the commit at which it last was. */
  dueMs: number;
  commit?: string;
  fileCount: number;
  /** The chunks of its `TrackedModes`. */
  modes: string[];
  /** Empty folders, and a few paths with a mode that git would not keep. Every snapshot looks at these. */
  unreported: string[];
}

/** A survey looks at every file, so the more there are, the rarer it is: every five minutes for 5,000. */
const PAUSE_PER_FILE_MS = 60;
const MOST_WATCHED_MODES = 50;
const MOST_FILTERED = 1000;
/** Up to here, looking at every file takes less time than starting git. */
const SMALL_REPOSITORY = 1000;
const CHECKOUT_MODES = [0o644, 0o755, 0o664, 0o775];
const MOST_FILES_SURVEYED_AT_A_COMMIT = 10_000;

/** The lines of `git ls-files --stage -v`: a tag, the mode, the object, the stage and the path. */
const ANY_FILE = /(?:^|\0)(\S) 100\d+ [^\t]+\t([^\0]+)/g;
const UNWATCHED_FILE = /(?:^|\0)[a-zS] 1[02]0\d+ [^\t]+\t([^\0]+)/g;
const SUBMODULE = /(?:^|\0)\S 160000 [^\t]+\t([^\0]+)/g;

const pathsMatching = (listing: string, line: RegExp): string[] =>
  Array.from(listing.matchAll(line), ([, path = ""]) => path);

function surveyModes(worktree: string, listing: string, saver: FileSaver): { modes: TrackedModes; odd: string[] } {
  const found: { path: string; mode: number | null }[] = [];
  const folders = new Set<string>();
  const counts = new Map<number, number>();
  const modeOf = (path: string): number | undefined => {
    const info = look(`${worktree}/${path}`);
    return info && "mode" in info && !info.isSymlink ? info.mode : undefined;
  };
  for (const [, tag, path = ""] of listing.matchAll(ANY_FILE)) {
    if (saver.isLate()) break;
    const mode = modeOf(path);
    if (mode === undefined && tag === "S") found.push({ path, mode: null });
    if (mode === undefined) continue;
    found.push({ path, mode });
    counts.set(mode & 0o666, (counts.get(mode & 0o666) ?? 0) + 1);
    folders.add(path.slice(0, Math.max(0, path.lastIndexOf("/"))));
  }
  const [usual = 0o644] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  const oddFiles = found.filter(({ mode }) => mode !== usual && mode !== executable(usual));
  const oddFolders = [...new Set([...folders].flatMap((folder) => [folder, ...parentsOf(folder)]))]
    .map((path) => ({ path, mode: modeOf(path) ?? executable(usual) }))
    .filter(({ mode }) => mode !== executable(usual));
  return {
    modes: { usual, exceptions: [...oddFiles, ...oddFolders].map(({ path, mode }) => [path, mode]) },
    odd: [...found, ...oddFolders]
      .filter(({ mode }) => mode !== null && !CHECKOUT_MODES.includes(mode))
      .map(({ path }) => path),
  };
}

/** The empty folders that are reached from `folder` without passing a file. */
function emptyEnds(worktree: string, folder: string): string[] {
  const entries = unlessUnreadable(() => runtime.entries(`${worktree}/${folder}`));
  if (!entries?.every(({ isDirectory }) => isDirectory)) return [];
  return entries.length === 0 ? [folder] : entries.flatMap(({ name }) => emptyEnds(worktree, `${folder}/${name}`));
}

async function survey(worktree: string, commit: string | undefined, listing: string, saver: FileSaver) {
  const fileCount = listing.split("\0").length;
  const args = ["ls-files", "--others", "--directory", "--exclude-standard"];
  const others = (await gitPaths(worktree, args, saver.msLeft())) ?? [];
  const emptyFolders = others
    .filter((path) => path.endsWith("/"))
    .flatMap((path) => emptyEnds(worktree, path.slice(0, -1)));
  const { modes, odd } = surveyModes(worktree, listing, saver);
  return {
    dueMs: Date.now() + Math.min(HOUR, fileCount * PAUSE_PER_FILE_MS),
    commit,
    fileCount,
    modes: await saver.content.addJson(modes),
    unreported: [...emptyFolders, ...(odd.length <= MOST_WATCHED_MODES ? odd : [])],
  };
}

async function filteredFiles(worktree: string, saver: FileSaver): Promise<string[]> {
  // Git-lfs gives back every byte, and its files are large.
  const names = filterNames(worktree).filter((name) => name !== "lfs" && /^[\w-]+$/.test(name));
  if (names.length === 0) return [];
  const args = ["ls-files", "--", ...names.map((name) => `:(attr:filter=${name})`)];
  return (await gitPaths(worktree, args, saver.msLeft()))?.slice(0, MOST_FILTERED) ?? [];
}

async function saveTracked(listing: string, saver: FileSaver): Promise<string[] | undefined> {
  const lines = listing.split("\0", SMALL_REPOSITORY + 2).filter(Boolean);
  if (lines.length > SMALL_REPOSITORY) return undefined;
  const files = lines.map((line) => line.slice(line.indexOf("\t") + 1));
  return saver.content.addJson([...new Set(files.flatMap((path) => [path, ...parentsOf(path)]))].filter(Boolean));
}

/** A commit makes files clean whose modes the snapshots have held until then. */
const isDue = (known: Inventory, commit: string | undefined): boolean =>
  Date.now() > known.dueMs || (known.commit !== commit && known.fileCount <= MOST_FILES_SURVEYED_AT_A_COMMIT);

/** Undefined when git cannot read the index. */
export async function takeInventory(
  { worktree, gitDir }: Repository,
  commit: string | undefined,
  known: Inventory | undefined,
  saver: FileSaver,
): Promise<Inventory | undefined> {
  const index = runtime.lstat(`${gitDir}/index`);
  const indexStamp = index ? stampOf(index) : "";
  const recent = known && !isDue(known, commit) ? known : undefined;
  if (recent?.indexStamp === indexStamp) return recent;
  const listing = await git(worktree, ["ls-files", "-z", "--stage", "-v"], saver.msLeft());
  if (listing === undefined) return undefined;
  return {
    ...(recent ?? (await survey(worktree, commit, listing, saver))),
    indexStamp,
    tracked: await saveTracked(listing, saver),
    filtered: await filteredFiles(worktree, saver),
    submodules: pathsMatching(listing, SUBMODULE),
    unwatched: pathsMatching(listing, UNWATCHED_FILE).filter((path) => look(`${worktree}/${path}`)),
  };
}
