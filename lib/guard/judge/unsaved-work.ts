// What a repository holds that is in no commit, by folder, so that a command pays only for the part that it reaches.

import { spelledAsOnDisk } from "../../commands/disk.ts";
import type { Origin, Work } from "../../commands/effects.ts";
import { join } from "../../deps/path.ts";
import { uncommittedChanges } from "../../git/run.ts";
import { isAscii } from "../../text/words.ts";

export interface Unsaved {
  path: string;
  work: Work;
  /** An ignored folder or another repository, which git does not look into. */
  isFolder?: boolean;
  /** It comes from an earlier command of the line, so it may be anywhere below `path`. */
  isVague?: boolean;
  /** The line has made it. */
  isOwn?: boolean;
  written?: { text: string; origins: Origin[]; replaces: boolean };
  /** It was staged before the line, and has changed since. */
  isIndexed?: boolean;
  isStagedByLine?: boolean;
  isConflicted?: boolean;
  /** Git has never had it. */
  isNew?: boolean;
  /** Git ignored it before the line. With `mayBeIgnored` it perhaps still does. */
  wasIgnored?: boolean;
  mayBeIgnored?: boolean;
}

/** Submodules are asked by themselves, since their settings can hide their changes. */
const STATUS = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=all"];

async function statusOf(worktree: string): Promise<Unsaved[] | undefined> {
  const folder = join(worktree, "/");
  return (await uncommittedChanges(worktree, STATUS))?.flatMap(({ status, path: name }): Unsaved | Unsaved[] => {
    const isFolder = name.endsWith("/");
    const listed = folder + (isFolder ? name.slice(0, -1) : name);
    // Git composes accents, whatever the disk does.
    const path = isAscii(name) ? listed : spelledAsOnDisk(listed);
    if (status === "??") return { path, work: "untracked", isFolder, isNew: true };
    if (status === "!!") return { path, work: "ignored", isFolder, isNew: true, wasIgnored: true };
    // Undoing a deletion loses nothing.
    const works = (["staged", "unstaged"] as const).filter((_, column) => !" D".includes(status[column] ?? " "));
    return works.map((work) => ({
      path,
      work,
      isConflicted: status.includes("U") || status === "AA",
      isNew: status[0] === "A",
      isIndexed: work === "staged" && status[1] !== " ",
    }));
  });
}

const ALL_WORK: Work[] = ["unstaged", "staged", "untracked", "ignored"];

const namesOf = (path: string): string[] => path.normalize().split("/").filter(Boolean);

export class Tree {
  readonly #entries: Unsaved[] = [];
  #children: Map<string, Tree> | undefined;
  /** How many entries of each kind are here and below. */
  readonly #counts: Record<Work, number> = { unstaged: 0, staged: 0, untracked: 0, ignored: 0 };

  /** Counts an entry in or out on the way down to its place, and gives the entries there. */
  #count({ path, work }: Unsaved, change: number): Unsaved[] {
    let tree: Tree = this;
    for (const name of namesOf(path)) {
      tree.#counts[work] += change;
      tree.#children ??= new Map();
      const child = tree.#children.get(name) ?? new Tree();
      tree.#children.set(name, child);
      tree = child;
    }
    tree.#counts[work] += change;
    return tree.#entries;
  }

  add(entry: Unsaved): void {
    this.#count(entry, 1).push(entry);
  }

  /** Whether it was there. */
  remove(entry: Unsaved): boolean {
    const at = this.#count(entry, 0).indexOf(entry);
    if (at >= 0) this.#count(entry, -1).splice(at, 1);
    return at >= 0;
  }

  /** Visits the entries at a path, below it, and at the folders above it. */
  visit([name, ...rest]: string[], works: Work[], found: (entry: Unsaved) => void): void {
    if (!works.some((work) => this.#counts[work] > 0)) return;
    for (const entry of this.#entries) if (works.includes(entry.work)) found(entry);
    const children = name === undefined ? this.#children?.values() : [this.#children?.get(name)];
    for (const child of children ?? []) child?.visit(rest, works, found);
  }
}

/** Undefined when git could not say. */
export async function readUnsaved(worktree: string): Promise<Tree | undefined> {
  const entries = await statusOf(worktree);
  const tree = new Tree();
  for (const entry of entries ?? []) tree.add(entry);
  return entries && tree;
}

/** Changes leave `before` as it is, so that the branches of a line can share it. */
export class UnsavedWork {
  readonly #before: Tree;
  readonly #gone = new Set<Unsaved>();
  readonly #added = new Tree();
  readonly #spend: (looks: number) => void;

  constructor(before: Tree, spend: (looks: number) => void) {
    this.#before = before;
    this.#spend = spend;
  }

  /** The entries at these paths, below them, and at the folders above them. */
  near(paths: string[], works = ALL_WORK): Unsaved[] {
    const found = new Set<Unsaved>();
    const take = (entry: Unsaved) => {
      this.#spend(1);
      if (!this.#gone.has(entry)) found.add(entry);
    };
    for (const path of new Set(paths))
      for (const tree of [this.#before, this.#added]) tree.visit(namesOf(path), works, take);
    return [...found];
  }

  replace(old: Unsaved | undefined, entries: Unsaved[]): void {
    if (old && !this.#added.remove(old)) this.#gone.add(old);
    for (const entry of entries) this.#added.add(entry);
  }
}
