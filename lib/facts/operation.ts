import type { Repository } from "../git/repository.ts";
import { readText } from "../system/files.ts";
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

export function operationUnderWay({ gitDir }: Repository): string[] {
  const [mark, name] = Object.entries(MARKS).find(([file]) => runtime.stat(`${gitDir}/${file}`)) ?? [];
  if (!name) return [];
  // HEAD is detached meanwhile, so the client cannot tell Claude the branch.
  const branch = name === "rebase" && /^refs\/heads\/(.+)/.exec(readText(`${gitDir}/${mark}/head-name`) ?? "")?.[1];
  return [`A git ${name}${branch ? ` of ${branch}` : ""} is in progress.`];
}
