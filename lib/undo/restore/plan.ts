// What undoing a command would do, as the project stands now.
import { messageOf } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { below, isWithin, isWithinAny } from "../relative-paths.ts";
import { isSame } from "../snapshot.ts";
import type { Limits } from "../store/layout.ts";
import type { FinishedCommand } from "../store/records.ts";
import { hasHistory } from "../tell/in-git.ts";
import { textOf } from "../tell/likeness.ts";
import { type Comparison, changesOf } from "./changes.ts";
import { type FileFilter, planGitFolder, returnObjects, writeGitFolder } from "./git-folder.ts";
import { NO_OPERATION, planOperation } from "./git-operation.ts";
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

const asOneStep = ({ before }: Subject, what: string, steps: FileStep[]): GitStep[] =>
  steps.length > 0 ? [{ what, run: () => writeGitFolder(before.saved, steps) }] : [];

const isSetting: FileFilter = (path) => /^(?:config$|hooks(?:\/|$)|info\/(?:exclude|attributes)$)/.test(path);

const linesOf = (text: string | undefined): string[] => text?.split("\n") ?? [];

/** What the command deleted or replaced. A config that it only added to, as `git push -u` does, stays. */
async function planSettings(subject: Subject): Promise<GitStep[]> {
  const { command, before, after, name, limits } = subject;
  function wasTaken({ path, now, left, wanted }: FileStep): boolean {
    if (wanted.kind === "absent") return false;
    if (path !== "config" || wanted.kind !== "file" || now.kind !== "file")
      return after !== undefined && isSame(now, left);
    const [earlier, current] = [linesOf(textOf(wanted)), linesOf(runtime.readText(`${before.saved.commonDir}/config`))];
    // No snapshot has the config of a submodule whose files are gone.
    const isAsLeft = after ? isSame(now, left) : current.every((line) => earlier.includes(line));
    return isAsLeft && (command.undoes !== undefined || earlier.some((line) => !current.includes(line)));
  }
  const { steps } = await planGitFolder(before, after, isSetting, limits);
  const taken = steps.filter((step) => (!command.isLoose || step.now.kind === "absent") && wasTaken(step));
  return asOneStep(subject, `settings and hooks in ${name}`, taken);
}

async function planRefs({ command, before, after, name, limits }: Subject): Promise<RepositoryPlan> {
  try {
    before.git(["for-each-ref"]);
  } catch (error) {
    const why = `has a saved copy that could not be read (${messageOf(error)})`;
    return { steps: [], leftAlone: [{ path: name, why }], isHeadAsBefore: after?.saved.commit === before.saved.commit };
  }
  const planner = new RefsPlanner(before, after, below(command.root, before.saved.path));
  const { steps, head, areBranchesBack } = planner.refs(command.isLoose ? "none" : command.undoes ? "all" : "rewinds");
  const operation =
    after && areBranchesBack && !command.isLoose
      ? await planOperation(before, after, head === before.saved.commit, limits)
      : NO_OPERATION;
  const isHeadAsBefore = head === before.saved.commit || operation.movesHead;
  const index = isHeadAsBefore && !command.isLoose ? planner.index() : [];
  return {
    steps: [...steps, ...operation.steps, ...index, ...planner.stashes()],
    leftAlone: operation.leftAlone,
    isHeadAsBefore,
  };
}

async function planWholeFolder(subject: Subject, isForced: boolean): Promise<RepositoryPlan> {
  const { before, after, name, limits } = subject;
  const { saved } = before;
  const { steps, isInUse } = await planGitFolder(before, after, () => true, limits);
  if (isInUse && !isForced)
    return { ...(await planRefs(subject)), leftAlone: [{ path: name, why: "has been used since", canBeForced: true }] };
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
    const { steps } = await planGitFolder(before, after, isOwn, limits);
    return { ...nothing, steps: asOneStep(subject, path ? `the worktree ${path}` : "the worktree", steps) };
  }
  const settings = await planSettings(subject);
  const refs = after ? await planRefs(subject) : nothing;
  return { ...refs, steps: [...settings, ...refs.steps] };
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
