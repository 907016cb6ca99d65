// A snapshot lists what git could not give back. Any other path is as the repository's commit has it.
import { isWithin } from "./relative-paths.ts";

export interface SavedFile {
  kind: "file";
  mode: number;
  size: number;
  /** The names of its pieces in the store. */
  chunks: string[];
  modifiedMs: number;
  /** While a file keeps this stamp it is not read again. Absent when a write could still go unseen. */
  stamp?: string;
  /** Set while the content is only what a program wrote, with nobody's edits in it. */
  outputOf?: { session: string; commandHash: string; isFromCommits: boolean };
}

export interface Unsaved {
  kind: "unsaved";
  /** Completes a sentence that starts with the path. */
  why: string;
  isFolder: boolean;
  size: number;
  modifiedMs: number;
}

export type Version =
  | SavedFile
  | Unsaved
  | { kind: "link"; target: string }
  | { kind: "folder"; mode: number }
  | { kind: "absent" }
  /** Build output or dependencies, which are not looked into. */
  | { kind: "generated" };

/** What git says of a path. "unlisted" is one that it does not report, saved because it matters to a command. */
export type Standing = "changed" | "untracked" | "ignored" | "unlisted";

/** The path is from the project's root, which is "". */
export type Entry = Version & {
  path: string;
  standing: Standing;
  /** All its changes are staged. */
  isStaged?: boolean;
};

export type Content = Entry & (SavedFile | Unsaved);

export const hasContent = (entry: Entry | undefined): entry is Content =>
  entry?.kind === "file" || entry?.kind === "unsaved";

export interface History {
  /** The chunks of a JSON list of entries: the git folder without its objects. */
  files: string[];
  /** The folder in the store that holds the objects. */
  objects: string;
  /** Differs when a branch, a tag or the stash does. */
  refsHash: string;
  /** Why some of it is missing. */
  gap?: string;
}

export interface SavedRepository {
  path: string;
  gitDir: string;
  commonDir: string;
  commit?: string;
  /** False when git could not list the changes, so that the commit says nothing about the files. */
  isListed: boolean;
  history: History;
  /** The chunks of its `TrackedModes`. */
  modes?: string[];
  /** The chunks of a list of all that is in its index, and the folders. Only a small repository has one. */
  tracked?: string[];
}

export interface Snapshot {
  entries: Entry[];
  /** Outer ones first. */
  repositories: SavedRepository[];
}

export const ABSENT: Version = { kind: "absent" };

export const byPath = <T extends { path: string }>(items: T[]): Map<string, T> =>
  new Map(items.map((item) => [item.path, item]));

export const repositoryOf = ({ repositories }: Snapshot, path: string): SavedRepository | undefined =>
  repositories.findLast((repository) => isWithin(repository.path, path));

/** Equal for the same bytes. An unsaved file is known only by its size and time, which a rename keeps. */
export const contentKey = (version: SavedFile | Unsaved): string =>
  version.kind === "file" ? version.chunks.join() : `${version.size}@${version.modifiedMs}`;

export function isSame(one: Version | undefined, other: Version | undefined): boolean {
  if (!one || !other) return one === other;
  if (one.kind === "file" && other.kind === "file") {
    return one.mode === other.mode && contentKey(one) === contentKey(other);
  }
  if (one.kind === "link" && other.kind === "link") return one.target === other.target;
  if (one.kind === "folder" && other.kind === "folder") return one.mode === other.mode;
  if (one.kind === "unsaved" && other.kind === "unsaved" && (one.isFolder || other.isFolder)) {
    return one.isFolder === other.isFolder;
  }
  if ("size" in one && "size" in other) return one.size === other.size && one.modifiedMs === other.modifiedMs;
  return one.kind === other.kind;
}

/** The paths whose entries differ, or that only one of the snapshots lists. */
export function differingPaths(before: Snapshot, after: Snapshot): string[] {
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const paths = new Set([...earlier.keys(), ...later.keys()]);
  return [...paths].filter((path) => !isSame(earlier.get(path), later.get(path)));
}
