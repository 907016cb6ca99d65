import { dirname, join, relative } from "../deps/path.ts";
import { readHead } from "../git/head.ts";
import { findRepository } from "../git/repository.ts";
import { git } from "../git/run.ts";
import { hasCode } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";
import type { GatePlace } from "./test-folder.ts";
import { GIT_TIMEOUT_MS, headLog, type PathFilter, watchedFiles } from "./watched-files.ts";

/** The stamp changes with every write. The digest, where one was affordable, only with the content. */
type FileState = [path: string, stamp: string, digest?: string];

export interface Snapshot {
  root: string;
  commit?: string;
  files: FileState[];
}

const MOST_DIGESTS = 200;
const LARGEST_DIGESTED = 200_000;

const byPath = (snapshot: Snapshot | undefined, root: string): Map<string, FileState> =>
  new Map(snapshot?.root === root ? snapshot.files.map((state) => [state[0], state]) : []);

function digestOf(file: string): string | undefined {
  try {
    return shortHash(new TextDecoder("latin1").decode(runtime.readFile(file)));
  } catch (error) {
    if (hasCode(error, "ENOENT", "EACCES", "EPERM")) return undefined;
    throw error;
  }
}

function stateOf(root: string, path: string, earlier: FileState | undefined, withDigest: boolean): FileState {
  const file = `${root}/${path}`;
  const info = runtime.lstat(file);
  const stamp = info ? [info.size, info.modifiedMs, info.changedMs, info.isExecutable].join() : "absent";
  if (stamp === earlier?.[1]) return earlier;
  const digest = withDigest && info?.isFile && info.size <= LARGEST_DIGESTED && digestOf(file);
  return digest ? [path, stamp, `${info.isExecutable}:${digest}`] : [path, stamp];
}

/** One `git status`. `earlier` spares reading the files that have not been written since. */
export async function stampFiles(place: GatePlace, earlier?: Snapshot): Promise<Snapshot> {
  const { root, repository } = place;
  const known = byPath(earlier, root);
  const commit = repository && (await readHead(repository)).commit;
  const paths = await watchedFiles(place);
  return { root, commit, files: paths.map((path, at) => stateOf(root, path, known.get(path), at < MOST_DIGESTS)) };
}

async function committedBetween({ root, repository }: GatePlace, before: Snapshot, now: Snapshot): Promise<string[]> {
  if (!repository || !now.commit || before.commit === now.commit) return [];
  const range = before.commit ? ["diff-tree", "--ignore-submodules=none", before.commit] : ["ls-tree"];
  const names = await git(root, [...range, now.commit, "-r", "-z", "--name-only"], GIT_TIMEOUT_MS);
  return names?.split("\0").filter(Boolean) ?? [relative(root, headLog(repository))];
}

/** A commit names a submodule only by its folder, whose time does not move when a file in it is edited. */
function witnessOf(root: string, path: string): string {
  const inner = runtime.stat(join(root, path, ".git")) && findRepository(join(root, path));
  return inner ? relative(root, headLog(inner)) : path;
}

/** Unlike mtime, ctime cannot be set back by `mv`, `cp -p` or `tar`. A deletion shows in that of the folder. */
export const lastTouched = (file: string): number => runtime.lstat(file)?.changedMs ?? lastTouched(dirname(file));

/** Whether a file differs from `before` and was written after `sinceMs`. With no `before`, uncommitted work counts. */
export async function hasChanged(
  place: GatePlace,
  before: Snapshot | undefined,
  now: Snapshot,
  sinceMs: number,
  counts: PathFilter,
): Promise<boolean> {
  const { root } = place;
  const [earlier, current] = [byPath(before, root), byPath(now, root)];
  const isWrittenAnew = (path: string): boolean => {
    const was = earlier.get(path);
    const is = was && (current.get(path) ?? stateOf(root, path, was, Boolean(was[2])));
    const isSame = was && is && (was[1] === is[1] || (was[2] && was[2] === is[2]));
    return !isSame && lastTouched(join(root, path)) >= sinceMs && counts(path);
  };
  if ([...current.keys(), ...earlier.keys()].some(isWrittenAnew)) return true;
  return (
    before !== undefined &&
    (await committedBetween(place, before, now)).some((path) => isWrittenAnew(witnessOf(root, path)))
  );
}
