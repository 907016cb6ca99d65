// Puts back what a command took from a repository that is still there: branches, tags, stashes and staged changes.
// What it added, such as a commit, stays.
import { type IndexEntry, indexEntries, LIST_INDEX } from "../../git/index-listing.ts";
import { exists } from "../../system/read-files.ts";
import { shortId } from "../../text/hash.ts";
import { plural } from "../../text/wording.ts";
import { askGit, runGit } from "./git-command.ts";
import { returnObjects } from "./git-folder.ts";
import type { PastRepository } from "./past-repository.ts";

export interface GitStep {
  /** As "branch main at 1a2b3c4d". */
  what: string;
  run(): void | Promise<void>;
}

/** Empty when git fails. */
type Ask = (args: string[]) => string;

const pairs = (text: string): [string, string][] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => [line.slice(0, line.indexOf("\t")), line.slice(line.indexOf("\t") + 1)]);

const refsOf = (ask: Ask) =>
  new Map(pairs(ask(["for-each-ref", "--format=%(refname)%09%(objectname)", "refs/heads", "refs/tags"])));

/** Newest first: each commit with its message. */
const stashesOf = (ask: Ask) =>
  new Map(pairs(ask(["log", "--walk-reflogs", "--no-show-signature", "--format=%H%x09%gs", "refs/stash", "--"])));

const indexOf = (ask: Ask) => Map.groupBy(indexEntries(ask(LIST_INDEX)), ({ path }) => path);

const stagedText = (entries: IndexEntry[] = []): string =>
  entries.map(({ staged, isIntentToAdd }) => `${staged} ${isIntentToAdd}`).join();

/** What `git update-index --index-info` cannot say of a file, and the command that can. */
const MARKS: [keyof IndexEntry, string[]][] = [
  ["isIntentToAdd", ["--literal-pathspecs", "add", "--force", "--intent-to-add", "--"]],
  ["isSkipWorktree", ["update-index", "--skip-worktree", "--"]],
  ["isAssumedUnchanged", ["update-index", "--assume-unchanged", "--"]],
];

export interface RefsPlan {
  steps: GitStep[];
  /** The commit that HEAD will then be at. */
  head: string | undefined;
  /** Whether every branch that the command moved or deleted will then be where it was. */
  areBranchesBack: boolean;
}

/** Some questions fail by design, such as that for a stash where there is none. `planRefs` has checked that git works. */
function asking(repository: PastRepository | undefined): Ask {
  return (args) => {
    try {
      return repository?.git(args) ?? "";
    } catch {
      return "";
    }
  };
}

export class RefsPlanner {
  #before: PastRepository;
  #workTree: string;
  #was: Ask;
  #left: Ask;
  #now: Ask;

  constructor(before: PastRepository, after: PastRepository | undefined, workTree: string) {
    this.#before = before;
    this.#workTree = workTree;
    this.#was = asking(before);
    this.#left = asking(after);
    this.#now = (args) => askGit(before.saved.gitDir, args, { env: { GIT_WORK_TREE: workTree } }) ?? "";
  }

  #step(what: string, objects: string[], args: string[], input?: string): GitStep {
    const { saved } = this.#before;
    const env = { GIT_WORK_TREE: this.#workTree };
    const run = () => {
      const found = runGit(saved.gitDir, ["cat-file", "--batch-check"], {
        input: objects.map((id) => `${id}\n`).join(""),
        env,
      });
      if (found.includes(" missing")) returnObjects(saved);
      runGit(saved.gitDir, args, { input, env });
    };
    return { what, run };
  }

  /** `moves` says which moves of a branch are taken back. */
  refs(moves: "none" | "rewinds" | "all"): RefsPlan {
    const [left, now] = [refsOf(this.#left), refsOf(this.#now)];
    const branch = this.#now(["symbolic-ref", "--quiet", "HEAD"]).trim();
    const inUse = this.#now(["worktree", "list", "--porcelain"]).split("\n");
    let head = this.#now(["rev-parse", "--quiet", "--verify", "HEAD"]).trim() || undefined;
    const steps: GitStep[] = [];
    const changed = new Map([...refsOf(this.#was)].filter(([ref, commit]) => left.get(ref) !== commit));
    for (const [ref, commit] of changed) {
      const moved = left.get(ref);
      if (now.get(ref) !== moved) continue;
      // The files of another worktree would no longer match its branch.
      if (moved && (moves === "none" || (ref !== branch && inUse.includes(`branch ${ref}`)))) continue;
      if (moved && moves === "rewinds" && this.#left(["merge-base", commit, moved]).trim() === commit) continue;
      const what = `${ref.replace("refs/heads/", "branch ").replace("refs/tags/", "tag ")} at ${shortId(commit)}`;
      steps.push(this.#step(what, [commit], ["update-ref", "-m", "baton undo", ref, commit, moved ?? ""]));
      if (ref === branch) head = commit;
    }
    return { steps, head, areBranchesBack: steps.length === changed.size };
  }

  stashes(): GitStep[] {
    const [left, now] = [stashesOf(this.#left), stashesOf(this.#now)];
    const dropped = [...stashesOf(this.#was)].filter(([commit]) => !left.has(commit) && !now.has(commit));
    return dropped
      .reverse()
      .map(([commit, message]) =>
        this.#step(`stash "${message}"`, [commit], ["stash", "store", "-m", message, commit]),
      );
  }

  /** Only while HEAD is where it was, since the index means nothing without it. */
  index(): GitStep[] {
    const [was, left, now] = [indexOf(this.#was), indexOf(this.#left), indexOf(this.#now)];
    const paths = [...new Set([...was.keys(), ...left.keys()])].filter((path) => {
      const [before, after, current] = [was, left, now].map((index) => stagedText(index.get(path)));
      return before !== after && current === after && !path.includes("\uFFFD");
    });
    const [, anyObject] = [...was.values(), ...left.values()][0]?.[0]?.staged.split(" ") ?? [];
    if (paths.length === 0 || !anyObject || was.size === 0) return [];
    const entries = paths.flatMap((path) => was.get(path) ?? []);
    const withContent = entries.filter(({ isIntentToAdd }) => !isIntentToAdd);
    const lines = [
      // A mode of 0 takes the path out, with all its stages.
      ...paths.map((path) => `0 ${"0".repeat(anyObject.length)}\t${path}\0`),
      ...withContent.map(({ staged, path }) => `${staged}\t${path}\0`),
    ];
    const objects = withContent.flatMap(({ staged }) => /^1[02]0\d+ (\w+)/.exec(staged)?.[1] ?? []);
    const what = `what was staged, for ${plural(paths.length, "file")}`;
    const staging = this.#step(what, objects, ["update-index", "-z", "--index-info"], lines.join(""));
    const run = async () => {
      await staging.run();
      this.#mark(entries);
    };
    return [{ what, run }];
  }

  #mark(entries: IndexEntry[]): void {
    // Git can be told that a file is to be added only while it is there.
    const possible = entries.filter(({ path, isIntentToAdd }) => !isIntentToAdd || exists(`${this.#workTree}/${path}`));
    for (const [mark, args] of MARKS) {
      const paths = possible.filter((entry) => entry[mark]).map(({ path }) => path);
      const env = { GIT_WORK_TREE: this.#workTree };
      if (paths.length > 0) runGit(this.#before.saved.gitDir, [...args, ...paths], { env });
    }
  }
}
