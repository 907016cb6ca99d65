// What undoing a command would do, as the project stands now.
import { messageOf } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { below, isWithin, isWithinAny } from "../relative-paths.ts";
import type { Limits } from "../store/layout.ts";
import type { FinishedCommand } from "../store/records.ts";
import { hasHistory } from "../tell/in-git.ts";
import { type Comparison, changesOf } from "./changes.ts";
import { type FileFilter, planGitFolder, returnObjects, writeGitFolder } from "./git-folder.ts";
import { type GitStep, RefsPlanner } from "./git-refs.ts";
import type { PastRepository } from "./past-repository.ts";
import { type FileStep, type LeftAlone, planFiles } from "./plan-files.ts";

export interface Plan {
  command: FinishedCommand;
  asked: string[];
  files: FileStep[];
  git: GitStep[];
  leftAlone: LeftAlone[];
  /** How many files stay as a switch, a pull or a commit left them. */
  gitsOwn: number;
}

interface RepositoryPlan {
  steps: GitStep[];
  leftAlone: LeftAlone[];
  isHeadAsBefore: boolean;
}

interface Subject {
  command: FinishedCommand;
  before: PastRepository;
  after: PastRepository | undefined;
  /** The path of its `.git`. */
  name: string;
  limits: Limits;
}

const isDeletedSetting: FileFilter = (path, left, now) =>
  left.kind === "absent" && now.kind === "absent" && /^(?:config$|hooks\/|info\/)/.test(path);

async function someFiles({ before, after, limits }: Subject, what: string, isWanted: FileFilter): Promise<GitStep[]> {
  const { steps } = await planGitFolder(before, after, isWanted, limits);
  return steps.length > 0 ? [{ what, run: () => writeGitFolder(before.saved, steps) }] : [];
}

function planRefs({ command, before, after, name }: Subject): RepositoryPlan {
  try {
    before.git(["for-each-ref"]);
  } catch (error) {
    const why = `has a saved copy that could not be read (${messageOf(error)})`;
    return { steps: [], leftAlone: [{ path: name, why }], isHeadAsBefore: after?.saved.commit === before.saved.commit };
  }
  const planner = new RefsPlanner(before, after, below(command.root, before.saved.path));
  const { steps, head } = planner.refs(command.isLoose ? "none" : command.undoes ? "all" : "rewinds");
  const isHeadAsBefore = head === before.saved.commit;
  const index = isHeadAsBefore && !command.isLoose ? planner.index() : [];
  return { steps: [...steps, ...index, ...planner.stashes()], leftAlone: [], isHeadAsBefore };
}

async function planWholeFolder(subject: Subject, isForced: boolean): Promise<RepositoryPlan> {
  const { before, after, name, limits } = subject;
  const { saved } = before;
  const { steps, isInUse } = await planGitFolder(before, after, () => true, limits);
  if (isInUse && !isForced)
    return { ...planRefs(subject), leftAlone: [{ path: name, why: "has been used since", canBeForced: true }] };
  const run = async () => {
    returnObjects(saved);
    await writeGitFolder(saved, steps);
  };
  const { gap } = saved.history;
  return {
    steps:
      steps.length > 0 || !(await hasHistory(saved))
        ? [{ what: `${name}, with its commits, stashes and index`, run }]
        : [],
    leftAlone: gap ? [{ path: name, why: `${gap}. \`git fetch --refetch\` gets back what was pushed` }] : [],
    isHeadAsBefore: true,
  };
}

async function planRepository(
  comparison: Comparison,
  before: PastRepository,
  asked: string[],
  limits: Limits,
): Promise<RepositoryPlan> {
  const { command } = comparison;
  const { path, commit, gitDir, commonDir, isListed, history } = before.saved;
  const after = comparison.after.repositoryAt(path);
  const name = below(path, ".git");
  const subject = { command, before, after, name, limits };
  const nothing = { steps: [], leftAlone: [], isHeadAsBefore: !after || after.saved.commit === commit };
  const isUntouched = after?.saved.isListed === isListed && after.saved.history.files.join() === history.files.join();
  if (isUntouched || (asked.length > 0 && !isWithinAny(new Set(asked), name))) return nothing;

  const isGone = !runtime.stat(`${commonDir}/HEAD`);
  const comesWithMain =
    gitDir !== commonDir && comparison.before.repositories.some(({ saved }) => saved.gitDir === commonDir);
  if (isGone && comesWithMain) return nothing;
  if (isGone || command.lost.some((lost) => lost.path === name)) return planWholeFolder(subject, asked.includes(name));
  if (!runtime.stat(`${gitDir}/HEAD`)) {
    const isOwn: FileFilter = (file) => isWithin(gitDir.slice(commonDir.length + 1), file);
    return { ...nothing, steps: await someFiles(subject, `the worktree ${path || "."}`, isOwn) };
  }
  if (!after) return nothing;
  const refs = planRefs(subject);
  return {
    ...refs,
    steps: [...(await someFiles(subject, `settings and hooks in ${name}`, isDeletedSetting)), ...refs.steps],
  };
}

/** `asked` are paths from the root. None means everything. */
export async function planUndo(command: FinishedCommand, asked: string[], limits: Limits): Promise<Plan> {
  const comparison = await changesOf(command);
  const repositories = new Map<string, RepositoryPlan>();
  for (const before of comparison.before.repositories) {
    repositories.set(before.saved.path, await planRepository(comparison, before, asked, limits));
  }
  const isHeadAsBefore = (path: string) => repositories.get(path)?.isHeadAsBefore ?? false;
  const { steps, leftAlone, gitsOwn } = await planFiles(comparison, { asked, isHeadAsBefore }, limits);
  const plans = [...repositories.values()];
  return {
    command,
    asked,
    files: steps,
    git: plans.flatMap((plan) => plan.steps),
    leftAlone: [...leftAlone, ...plans.flatMap((plan) => plan.leftAlone)],
    gitsOwn,
  };
}
