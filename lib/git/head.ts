// The current branch and commit, from git's own files wherever they tell.
import { join } from "../deps/path.ts";
import { readText } from "../system/read-files.ts";
import { findRepository, type Repository } from "./repository.ts";

export interface Head {
  /** Undefined when HEAD is detached. */
  branch?: string;
  /** Undefined before the first commit. */
  commit?: string;
}

export async function askForHead(worktree: string): Promise<Head> {
  const { git } = await import("./run.ts");
  // With --short, a branch that shares its name with a tag would come as "heads/NAME".
  const ref = await git(worktree, ["symbolic-ref", "--quiet", "HEAD"]);
  const commit = await git(worktree, ["rev-parse", "--quiet", "--verify", "HEAD"]);
  return { branch: ref?.trim().replace(/^refs\/heads\//, ""), commit: commit?.trim() };
}

function packedRef(commonDir: string, ref: string): string | undefined {
  const packed = readText(join(commonDir, "packed-refs")) ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

export async function readHead(repository: Repository): Promise<Head> {
  const head = readText(join(repository.gitDir, "HEAD"))?.trim() ?? "";
  if (!head.startsWith("ref: ")) return { commit: head || undefined };
  const ref = head.slice("ref: ".length);
  const commit = readText(join(repository.commonDir, ref))?.trim() ?? packedRef(repository.commonDir, ref);
  // A repository that keeps its refs in a reftable has this placeholder for HEAD. And a branch can point to another.
  if (ref === "refs/heads/.invalid" || commit?.startsWith("ref: ")) {
    return askForHead(repository.worktree);
  }
  return { branch: ref.replace(/^refs\/heads\//, ""), commit };
}

/** Empty outside a repository. */
export async function headOf(folder: string): Promise<Head> {
  const repository = findRepository(folder);
  return repository ? readHead(repository) : {};
}
