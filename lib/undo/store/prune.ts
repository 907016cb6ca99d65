// Holds the store to its age and size. Records go first, then whatever no record refers to.
import { basename, dirname } from "../../deps/path.ts";
import { listFolder, modifiedAt } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { DAY, HOUR } from "../../text/age.ts";
import type { Entry, Snapshot } from "../snapshot.ts";
import { diskBytes, historyEntries } from "./content.ts";
import { sweepingStore } from "./exclusion.ts";
import { BLOCK_BYTES, type Limits, MB, projectPath, storeDir, storePath } from "./layout.ts";
import { type FinishedCommand, readRecord, recordNames } from "./records.ts";
import { HEADROOM, resetTally } from "./tally.ts";

/** The lower, the longer it is kept. */
const RANK = { running: 0, current: 1, loss: 2, other: 3 };

interface Holder {
  path: string;
  timeMs: number;
  rank: number;
  snapshots: Snapshot[];
}

type Stored = Partial<FinishedCommand> & { snapshot?: Snapshot };

function holderAt(path: string, rank: number): Holder {
  const { before, after, snapshot, lost = [], undoes, endedMs } = readRecord<Stored>(path) ?? {};
  return {
    path,
    timeMs: endedMs ?? modifiedAt(path) ?? 0,
    // What `baton undo` replaced exists nowhere else either.
    rank: lost.length > 0 || undoes ? Math.min(rank, RANK.loss) : rank,
    snapshots: [before, after, snapshot].filter((each) => each !== undefined),
  };
}

const pathsIn = (folder: string, names = listFolder(folder)): string[] => names.map((name) => `${folder}/${name}`);
const recordsIn = (folder: string): string[] => pathsIn(folder, recordNames(folder));

function allHolders(currentRoot: string | undefined): Holder[] {
  const current = currentRoot && runtime.stat(currentRoot) && projectPath(currentRoot);
  const finished = pathsIn(storePath("projects")).flatMap((project) => [
    ...recordsIn(project).map((path) => holderAt(path, project === current ? RANK.current : RANK.other)),
    ...recordsIn(`${project}/commands`).map((path) => holderAt(path, RANK.other)),
  ]);
  const running = recordsIn(storePath("open")).map((path) => holderAt(path, RANK.running));
  return [...running, ...finished].sort((a, b) => a.rank - b.rank || b.timeMs - a.timeMs);
}

const chunksOf = (entries: Entry[]): string[] =>
  entries.flatMap((entry) => (entry.kind === "file" ? entry.chunks : []));

/** A link to an object that the repository still has takes up no room. */
function ownBytes(path: string): number {
  const info = runtime.lstat(path);
  if (info?.isDirectory) return pathsIn(path).reduce((sum, inner) => sum + ownBytes(inner), BLOCK_BYTES);
  return info?.links === 1 ? diskBytes(info.size) : 0;
}

class Kept {
  paths = new Set<string>();
  bytes = 0;
  #sizes = new Map<string, number>();

  #sizeOf(path: string): number {
    const size = this.#sizes.get(path) ?? ownBytes(path);
    this.#sizes.set(path, size);
    return size;
  }

  /** What keeping `holder` would add. */
  needs({ path, snapshots, rank }: Holder): { paths: string[]; bytes: number } {
    const isNew = (each: string) => !this.paths.has(each);
    const repositories = snapshots.flatMap((snapshot) => snapshot.repositories);
    const chunks = [
      ...snapshots.flatMap(({ entries }) => chunksOf(entries)),
      ...repositories.flatMap(({ history: { files }, modes = [], tracked = [] }) => {
        const isCounted = !files.some((name) => isNew(storePath("content", name)));
        return [...modes, ...tracked, ...files, ...(isCounted ? [] : chunksOf(historyEntries(files)))];
      }),
    ];
    const content = [...new Set(chunks)].map((name) => storePath("content", name)).filter(isNew);
    const objects = [...new Set(repositories.map(({ history }) => storePath("objects", history.objects)))].filter(
      isNew,
    );
    // The history of a deleted project may be larger than the whole store. It took no new room, and goes only by age.
    const counted = [path, ...content, ...(rank === RANK.loss ? [] : objects)];
    return { paths: [path, ...content, ...objects], bytes: counted.reduce((sum, each) => sum + this.#sizeOf(each), 0) };
  }
}

function chooseKept(holders: Holder[], { maxTotalMb, keepDays }: Limits): Set<string> {
  const kept = new Kept();
  const room = maxTotalMb * MB * (1 - HEADROOM);
  const recent = holders.filter(({ timeMs }) => Date.now() - timeMs < keepDays * DAY);
  const newestLoss = recent.find(({ rank }) => rank === RANK.loss);
  for (const holder of recent) {
    const { paths, bytes } = kept.needs(holder);
    const isSpared = holder.rank < RANK.loss || holder === newestLoss;
    // One that could never fit must not take all that are older with it.
    if (!isSpared && bytes > room) continue;
    if (!isSpared && kept.bytes + bytes > room) break;
    for (const path of paths) kept.paths.add(path);
    kept.bytes += bytes;
  }
  return kept.paths;
}

function leftovers(keepDays: number): string[] {
  const olderThan = (ageMs: number) => (path: string) => Date.now() - (modifiedAt(path) ?? Date.now()) > ageMs;
  const projects = pathsIn(storePath("projects"));
  const recordFolders = [
    storePath("open"),
    ...projects.flatMap((each) => [each, `${each}/commands`, `${each}/losses`]),
  ];
  return [
    ...recordFolders.flatMap((folder) => pathsIn(folder)).filter((path) => path.endsWith(".tmp")),
    ...projects.filter((each) => recordsIn(each).length + recordsIn(`${each}/commands`).length === 0),
    ...[storePath("edits"), storePath("untold")].flatMap((each) => pathsIn(each)).filter(olderThan(keepDays * DAY)),
    ...pathsIn(storePath("scratch")).filter((path) => basename(path).startsWith("bin.") || olderThan(HOUR)(path)),
  ];
}

export function pruneStore(limits: Limits, currentRoot?: string): void {
  if (!runtime.stat(storeDir())) return;
  const isDone = sweepingStore((discard) => {
    const holders = allHolders(currentRoot);
    const kept = chooseKept(holders, limits);
    for (const { path } of holders.filter((holder) => !kept.has(holder.path))) {
      discard(`${dirname(dirname(path))}/losses/${basename(path).replace(/^\d+\./, "")}`);
      discard(path);
    }
    const held = [...pathsIn(storePath("content")), ...pathsIn(storePath("objects"))];
    for (const path of [...held.filter((each) => !kept.has(each)), ...leftovers(limits.keepDays)]) discard(path);
  });
  if (isDone) resetTally();
}
