import { type Repository, reftableList } from "../git/repository.ts";
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";

/** What git keeps in its folder during each. A rebase can leave the later marks too. */
const MARKS = {
  "rebase-merge": "rebase",
  "rebase-apply/applying": "am",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "sequencer/todo": "cherry-pick or revert",
  BISECT_LOG: "bisect",
};

/** These marks are refs, so a repository with a reftable has no file for them. */
const REFS = ["CHERRY_PICK_HEAD", "REVERT_HEAD"];

async function marksInReftable(repository: Repository): Promise<string[]> {
  if (!reftableList(repository)) return [];
  const { git } = await import("../git/run.ts");
  const commits = await Promise.all(
    REFS.map((ref) => git(repository.worktree, ["rev-parse", "--quiet", "--verify", ref])),
  );
  return REFS.filter((_, at) => commits[at]);
}

export async function operationUnderWay(repository: Repository): Promise<string[]> {
  const { gitDir } = repository;
  const refs = await marksInReftable(repository);
  const [mark, name] =
    Object.entries(MARKS).find(([file]) => refs.includes(file) || runtime.stat(`${gitDir}/${file}`)) ?? [];
  if (!name) return [];
  // HEAD is detached meanwhile, so the client cannot tell Claude the branch.
  const branch = name === "rebase" && /^refs\/heads\/(.+)/.exec(readText(`${gitDir}/${mark}/head-name`) ?? "")?.[1];
  return [`A git ${name}${branch ? ` of ${branch}` : ""} is in progress.`];
}
