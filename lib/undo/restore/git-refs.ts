// Puts back what a command took from a repository that is still there: branches, tags, stashes and staged changes.
// What it added, such as a commit, stays.
import { plural } from "../../text/shorten.ts";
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

const pairs = (text: string, separator = "\n"): [string, string][] =>
  text
    .split(separator)
    .filter(Boolean)
    .map((line) => [line.slice(0, line.indexOf("\t")), line.slice(line.indexOf("\t") + 1)]);

const refsOf = (ask: Ask) =>
  new Map(pairs(ask(["for-each-ref", "--format=%(refname)%09%(objectname)", "refs/heads", "refs/tags"])));

/** Newest first: each commit with its message. */
const stashesOf = (ask: Ask) =>
  new Map(pairs(ask(["log", "--walk-reflogs", "--no-show-signature", "--format=%H%x09%gs", "refs/stash", "--"])));

/** The lines of each path, which has several during a conflict. */
function indexOf(ask: Ask): Map<string, string> {
  const index = new Map<string, string>();
  for (const [entry, path] of pairs(ask(["ls-files", "--stage", "-z"]), "\0")) {
    index.set(path, `${index.get(path) ?? ""}${entry}\t${path}\0`);
  }
  return index;
}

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

  /** `moves` says which moves of a branch are taken back. Gives the steps, and the commit that HEAD will then be at. */
  refs(moves: "none" | "rewinds" | "all"): { steps: GitStep[]; head: string | undefined } {
    const [left, now] = [refsOf(this.#left), refsOf(this.#now)];
    const branch = this.#now(["symbolic-ref", "--quiet", "HEAD"]).trim();
    const inUse = this.#now(["worktree", "list", "--porcelain"]).split("\n");
    let head = this.#now(["rev-parse", "--quiet", "--verify", "HEAD"]).trim() || undefined;
    const steps: GitStep[] = [];
    for (const [ref, commit] of refsOf(this.#was)) {
      const moved = left.get(ref);
      if (moved === commit || now.get(ref) !== moved) continue;
      // The files of another worktree would no longer match its branch.
      if (moved && (moves === "none" || (ref !== branch && inUse.includes(`branch ${ref}`)))) continue;
      if (moved && moves === "rewinds" && this.#left(["merge-base", commit, moved]).trim() === commit) continue;
      const what = `${ref.replace("refs/heads/", "branch ").replace("refs/tags/", "tag ")} at ${commit.slice(0, 8)}`;
      steps.push(this.#step(what, [commit], ["update-ref", "-m", "baton undo", ref, commit, moved ?? ""]));
      if (ref === branch) head = commit;
    }
    return { steps, head };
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
    const paths = [...new Set([...was.keys(), ...left.keys()])].filter(
      (path) => was.get(path) !== left.get(path) && now.get(path) === left.get(path) && !path.includes("\uFFFD"),
    );
    if (paths.length === 0 || was.size === 0) return [];
    const [, anyObject = ""] = [...was.values()][0]?.split(" ") ?? [];
    // A mode of 0 takes the path out, with all its stages.
    const lines = paths.map((path) => `0 ${"0".repeat(anyObject.length)}\t${path}\0${was.get(path) ?? ""}`);
    const objects = paths.flatMap((path) => /^1[02]0\d+ (\w+)/.exec(was.get(path) ?? "")?.[1] ?? []);
    const what = `what was staged, for ${plural(paths.length, "file")}`;
    return [this.#step(what, objects, ["update-index", "-z", "--index-info"], lines.join(""))];
  }
}
