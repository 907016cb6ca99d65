// Git calls many files uncommitted whose content it has all the same.
import { join } from "../../deps/path.ts";
import { filterNames } from "../../git/filters.ts";
import type { Repository } from "../../git/repository.ts";
import { runtime } from "../../system/runtime.ts";
import { isFromStash, isMerging, isMergingFromCleanIndex, isUnresolved } from "./conflicts.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Unsaved } from "./unsaved-work.ts";

/** Past this many, the rest count as lost. */
const MOST_COMPARED = 200;
const FILTER_MS = 2000;

/**
 * Baton runs no filter that a repository names, so a filtered file that was only touched looks changed. These commands
 * give what git would store of the file `$1`, and change nothing.
 */
const STORED_FORMS = { lfs: 'git-lfs pointer --file="$1"', "git-crypt": 'git-crypt clean < "$1"' };

interface Difference {
  path: string;
  hashes: [before: string, after: string];
  changesMode: boolean;
}

async function differences(worktree: string, around: Surroundings, command: string, ...args: string[]) {
  const listed = await around.git(worktree, command, "-r", "-z", "--no-renames", "--ignore-submodules", ...args, "--");
  return Array.from(
    listed?.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g) ?? [],
    ([, oldMode, mode, before = "", after = "", name = ""]): Difference => ({
      path: join(worktree, name),
      hashes: [before, after],
      changesMode: oldMode !== mode,
    }),
  );
}

/** What one repository has of its uncommitted files. Each fact is asked for once, and only when it could matter. */
export class OtherCopies {
  readonly #repository: Repository;
  readonly #around: Surroundings;
  #filters: Promise<[paths: Set<string>, command: string][]> | undefined;
  #compared = 0;

  constructor(repository: Repository, around: Surroundings) {
    this.#repository = repository;
    this.#around = around;
  }

  #list(command: string, ...args: string[]): Promise<Map<string, Difference>> {
    const { worktree } = this.#repository;
    return this.#around.remembered(["list", worktree, command, ...args].join(" "), async () => {
      const all = await differences(worktree, this.#around, command, ...args);
      return new Map(all.map((each) => [each.path, each]));
    });
  }

  async #filteredFiles(): Promise<[Set<string>, string][]> {
    const { worktree } = this.#repository;
    const configured = filterNames(worktree);
    const known = Object.entries(STORED_FORMS).filter(([name]) => configured.includes(name));
    return Promise.all(
      known.map(async ([name, command]) => {
        const listed = await this.#around.git(worktree, "ls-files", "-z", `:(attr:filter=${name})`);
        return [new Set(listed?.split("\0").map((each) => join(worktree, each))), command];
      }),
    );
  }

  async #hashOf(path: string, storedForm: string | undefined): Promise<string | undefined> {
    const cwd = this.#repository.worktree;
    if (this.#compared++ >= MOST_COMPARED) return undefined;
    if (!storedForm) return (await this.#around.git(cwd, "hash-object", "--", path))?.trim();
    const script = `{ ${storedForm} || echo failed; } | git hash-object --stdin`;
    const { stdout } = await runtime.run(["/bin/sh", "-c", script, "sh", path], { cwd, timeoutMs: FILTER_MS });
    return stdout.trim();
  }

  /** The versions of a file in the merge that is waiting, and in the latest stash. */
  async #versionsOf({ path, work }: Unsaved, countsStash: boolean): Promise<string[]> {
    const hasStash =
      countsStash && (await this.#around.git(this.#repository.worktree, "rev-parse", "-q", "--verify", "refs/stash"));
    const lists = await Promise.all([
      work === "staged" && isMergingFromCleanIndex(this.#repository) && this.#list("diff-tree", "HEAD", "AUTO_MERGE"),
      hasStash && this.#list("diff-tree", "HEAD", "refs/stash"),
      hasStash && work === "untracked" && this.#list("diff-tree", "--root", "refs/stash^3"),
    ]);
    return lists.flatMap((list) => (list ? (list.get(path)?.hashes[1] ?? []) : []));
  }

  async #canRedoConflict(path: string, countsStash: boolean): Promise<boolean> {
    const [repository, around] = [this.#repository, this.#around];
    if (this.#compared++ >= MOST_COMPARED) return false;
    const hasBothSides = isMerging(repository) || (countsStash && (await isFromStash(path, repository, around)));
    return hasBothSides && isUnresolved(path, repository, around);
  }

  /** `countsStash` is false once the line has dropped one. */
  async has(entry: Unsaved, countsStash: boolean): Promise<boolean> {
    const { path, work } = entry;
    if (entry.written || entry.isStagedByLine) return false;
    if (entry.isConflicted) return this.#canRedoConflict(path, countsStash);
    const hashes = await this.#versionsOf(entry, countsStash);
    if (work === "staged") {
      const staged = hashes.length > 0 && (await this.#list("diff-index", "--cached", "HEAD")).get(path);
      return staged ? hashes.includes(staged.hashes[1]) : false;
    }
    this.#filters ??= this.#filteredFiles();
    const [, storedForm] = (await this.#filters).find(([paths]) => paths.has(path)) ?? [];
    if (work === "untracked") {
      // It may be a committed file under a new name.
      const missing = await this.#list("diff-index", "--diff-filter=D", "HEAD");
      if (this.#compared < MOST_COMPARED) for (const each of missing.values()) hashes.push(each.hashes[0]);
    } else {
      const indexed = (await this.#list("diff-files")).get(path);
      if (indexed && (indexed.changesMode || storedForm)) hashes.push(indexed.hashes[0]);
    }
    const hash = hashes.length > 0 && (await this.#hashOf(path, storedForm));
    return Boolean(hash && hashes.includes(hash));
  }
}
