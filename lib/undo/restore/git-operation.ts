// A merge, rebase, cherry-pick, revert or `git am` that is under way. Git keeps its state in files beside HEAD.
import { below, isWithin, seenFrom } from "../relative-paths.ts";
import { isSame } from "../snapshot.ts";
import type { Limits } from "../store/layout.ts";
import { askGit } from "./git-command.ts";
import { type FileFilter, planGitFolder, returnObjects, writeGitFolder } from "./git-folder.ts";
import type { GitStep } from "./git-refs.ts";
import type { PastRepository } from "./past-repository.ts";
import { CHANGED_SINCE, type LeftAlone } from "./plan-files.ts";

/** The file or folder that shows each one. */
const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "cherry-pick or revert",
};
const STATE = [
  ...Object.keys(OPERATIONS),
  ...["MERGE_MSG", "MERGE_MODE", "MERGE_RR", "MERGE_AUTOSTASH", "AUTO_MERGE", "REBASE_HEAD", "refs/rewritten"],
];

export interface OperationPlan {
  steps: GitStep[];
  leftAlone: LeftAlone[];
  /** A rebase has a HEAD of its own, which comes back with it. */
  movesHead: boolean;
}

export const NO_OPERATION: OperationPlan = { steps: [], leftAlone: [], movesHead: false };

/** Call it only where the branches will be as they were. `isHeadAsBefore` is whether HEAD will be so by that alone. */
export async function planOperation(
  before: PastRepository,
  after: PastRepository,
  isHeadAsBefore: boolean,
  limits: Limits,
): Promise<OperationPlan> {
  const { gitDir, commonDir } = before.saved;
  const own = (name: string) => below(seenFrom(commonDir, gitDir), name);
  const [earlier, later] = [before, after].map((repository) => {
    const paths = new Set(repository.files().map(({ path }) => path));
    return Object.entries(OPERATIONS).find(([name]) => paths.has(own(name)))?.[1];
  });
  const movesHead = earlier === "rebase" || later === "rebase";
  if (!(earlier || later) || !(movesHead || isHeadAsBefore)) return NO_OPERATION;

  const names = [...STATE, ...(movesHead ? ["HEAD"] : [])].map(own);
  const isState: FileFilter = (path) => names.some((name) => isWithin(name, path));
  const { steps } = await planGitFolder(before, after, isState, limits);
  if (steps.every(({ path, left, wanted }) => path === own("HEAD") || isSame(left, wanted))) return NO_OPERATION;

  const what = earlier ? `the ${earlier} that was under way` : `the state from before the ${later}`;
  const head = askGit(gitDir, ["rev-parse", "--quiet", "--verify", "HEAD"])?.trim();
  if (head !== after.saved.commit || steps.some((step) => !isSame(step.now, step.left))) {
    return { ...NO_OPERATION, leftAlone: [{ path: `the ${earlier ?? later}`, why: CHANGED_SINCE }] };
  }
  const run = () => {
    returnObjects(before.saved);
    return writeGitFolder(before.saved, steps);
  };
  return { steps: [{ what, run }], leftAlone: [], movesHead };
}
