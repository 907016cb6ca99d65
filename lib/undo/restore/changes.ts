// Every path that a command changed, with what was there before and after.
import { below, isWithin, isWithinAny, parentsOf } from "../relative-paths.ts";
import { ABSENT, byPath, type Entry, isSame, type Snapshot, type Version } from "../snapshot.ts";
import type { FinishedCommand } from "../store/records.ts";
import { gitIdOf } from "../tell/in-git.ts";
import { type Blob, PastRepository } from "./past-repository.ts";

export type PastVersion = Version | Blob;

const isUnopened = (version: PastVersion): boolean => version.kind === "unsaved" && version.isFolder;

export class PastProject {
  readonly entries: Map<string, Entry>;
  readonly repositories: PastRepository[];

  constructor({ entries, repositories }: Snapshot) {
    this.entries = byPath(entries);
    this.repositories = repositories.map((saved) => new PastRepository(saved));
  }

  repositoryOf(path: string): PastRepository | undefined {
    return this.repositories.findLast(({ saved }) => isWithin(saved.path, path));
  }

  repositoryAt(path: string): PastRepository | undefined {
    return this.repositories.find(({ saved }) => saved.path === path);
  }

  /** Whether git had it as committed. */
  isClean(path: string): boolean {
    return (this.entries.get(path)?.standing ?? "unlisted") === "unlisted";
  }

  /** Inside a folder that was not looked into, it is that folder's entry: nothing is known. */
  versionOf(path: string): PastVersion {
    const entry = this.entries.get(path);
    // A clean file that a command names is saved too, but git has it even if that failed.
    if (entry && !(entry.kind === "unsaved" && entry.standing === "unlisted")) return entry;
    const parents = parentsOf(path).flatMap((each) => this.entries.get(each) ?? []);
    if (parents.some(({ kind }) => kind === "link" || kind === "file")) return ABSENT;
    const known = this.repositoryOf(path)?.tracked(path) ?? entry;
    if (known) return known;
    for (const parent of parents) {
      if (parent.kind === "generated" || isUnopened(parent)) return parent;
      if (parent.kind !== "folder" || parent.standing !== "unlisted") break;
    }
    return ABSENT;
  }
}

export interface Change {
  path: string;
  before: PastVersion;
  after: PastVersion;
}

async function isSameAsBlob(blob: Blob, other: PastVersion): Promise<boolean> {
  if (other.kind !== "blob" && other.kind !== "file") return false;
  const id = other.kind === "blob" ? other.id : await gitIdOf(other, blob.id);
  return id === blob.id && (other.mode & 0o100) === (blob.mode & 0o100);
}

async function isUnchanged(before: PastVersion, after: PastVersion): Promise<boolean> {
  if (before.kind === "generated" || after.kind === "generated" || isUnopened(after)) return true;
  // Of a folder that was not looked into, it can only be told that it is gone.
  if (isUnopened(before)) return after.kind !== "absent";
  if (before.kind === "blob") return isSameAsBlob(before, after);
  if (after.kind === "blob") return isSameAsBlob(after, before);
  // The mode of a folder that only git lists is a guess.
  if (before.kind === "folder" && after.kind === "folder" && !("path" in before && "path" in after)) return true;
  return isSame(before, after);
}

const modeOf = (version: PastVersion): number | undefined => ("mode" in version ? version.mode : undefined);

function trackedPaths(project: PastProject, other: PastProject): string[] {
  // Git does not report the files of a folder that a looping link has replaced.
  const links = new Set([...other.entries.values()].flatMap(({ kind, path }) => (kind === "link" ? path : [])));
  return project.repositories.flatMap((repository) => {
    const { path, commit, isListed } = repository.saved;
    const counterpart = other.repositoryAt(path)?.saved;
    const isSameTree = counterpart && counterpart.commit === commit && counterpart.isListed === isListed;
    if (isSameTree && links.size === 0) return [];
    const paths = [...repository.tree().keys()].map((name) => below(path, name));
    return isSameTree ? paths.filter((each) => isWithinAny(links, each)) : paths;
  });
}

export interface Comparison {
  command: FinishedCommand;
  before: PastProject;
  after: PastProject;
  /** In the order of their paths. A link or a converted file that git holds may prove unchanged once it is read. */
  changes: Change[];
}

export async function changesOf(command: FinishedCommand): Promise<Comparison> {
  const [before, after] = [new PastProject(command.before), new PastProject(command.after)];
  const chmodded = new Set(command.chmodded);
  const listed = [...before.entries.keys(), ...after.entries.keys(), ...chmodded];
  const changes: Change[] = [];
  for (const path of [...new Set([...listed, ...trackedPaths(before, after), ...trackedPaths(after, before)])].sort()) {
    const change = { path, before: before.versionOf(path), after: after.versionOf(path) };
    const hasOtherMode = chmodded.has(path) && modeOf(change.before) !== modeOf(change.after);
    if (hasOtherMode || !(await isUnchanged(change.before, change.after))) changes.push(change);
  }
  return { command, before, after, changes };
}
