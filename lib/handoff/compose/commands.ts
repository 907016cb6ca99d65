// The checks that still fail, and the project's commands that worked.

import { isTypo } from "../../text/test-output.ts";
import type { Check, Item } from "../document/item.ts";
import { resembles, supersedes } from "../shell/checks.ts";
import type { ReadRun } from "../shell/read-runs.ts";
import type { Scene } from "./scene.ts";

const [MOST_FAILURES, MOST_COMMANDS] = [5, 12];
/** A longer command is a script for one occasion. */
const COMMAND_LENGTH = 400;

/** How failed checks stand after the runs that followed them. */
function standing(checks: Check[], faults: string, later: ReadRun[]): "failing" | "doubtful" | "settled" {
  const isRedone = (check: Check) => later.some((run) => run.checks.some((other) => supersedes(other, check)));
  const passed = later.filter(({ hasFailed }) => !hasFailed).flatMap((run) => run.checks);
  if (checks.every(isRedone)) return "settled";
  // The very test that was named as failing has passed by itself.
  const isNamed = (target: string) => /^\w{8,}$/.test(target) && faults.includes(target);
  if (passed.some(({ kind, targets }) => kind === "test" && targets.some(isNamed))) return "doubtful";
  return checks.some((check) => passed.some((other) => supersedes(other, check) || resembles(other, check)))
    ? "doubtful"
    : "failing";
}

/** Of several checks on one line, those that the output's last words name, or else all. */
function culprits({ checks, faults }: ReadRun): Check[] {
  const ending = faults.split("\n").slice(-2).join("\n");
  const isNamed = (script = "") => ending.includes(`"${script}"`) || ending.includes(`[${script}]`);
  const named = checks.filter(({ family }) => isNamed(family.split(" ").at(-1)));
  return named.length > 0 ? named : checks;
}

function withFolder({ command, cwd }: ReadRun, { worktree, shortPath }: Scene): string {
  return !cwd || cwd === worktree || command.startsWith("cd /") ? command : `${command}  # in ${shortPath(cwd)}`;
}

function inheritedFailures(scene: Scene, verdicts: ReadRun[]): Item[] {
  const stillFails = ({ checks, text, status }: Item) =>
    status !== "similar-passed" && (checks ? standing(checks, text, verdicts) === "failing" : verdicts.length === 0);
  const failures = scene.before("failures").filter(stillFails);
  const isStale = failures.length > 0 && (scene.lastEditAt > 0 || scene.hasChangedSince(scene.inheritedMs));
  return isStale ? failures.map((item) => ({ ...item, status: "not-rerun" })) : failures;
}

/** The same check, or the same kind through another program. Two of the project's scripts are two checks. */
function isRetry(later: Check, earlier: Check): boolean {
  const isOtherWay = later.family !== earlier.family && !(later.isScript && earlier.isScript);
  return resembles(later, earlier) || (later.kind === earlier.kind && isOtherWay);
}

function failureItem(run: ReadRun, later: ReadRun[], scene: Scene): Item | undefined {
  const { progress, lastEditAt, worktree } = scene;
  const checks = culprits(run);
  // With no edit between, a run that only looks green through `| tail` has probably had its failure cut off.
  const proofs = later.filter((other) => other.hasFailed || !other.reading?.isFiltered || lastEditAt > run.at);
  const seeming = standing(checks, run.faults, later);
  const state = seeming === "settled" && standing(checks, run.faults, proofs) !== "settled" ? "doubtful" : seeming;
  // A similar check passed and the work moved on, so this failure counts as fixed.
  const hasMovedOn = run.at < progress.turnAt || progress.commits.some(({ at }) => at > run.at);
  const failedSince = later.filter(({ hasFailed }) => hasFailed).flatMap((other) => other.checks);
  const isOutdated = run.at < lastEditAt && failedSince.some((other) => checks.every((check) => isRetry(other, check)));
  if (state === "settled" || isOutdated || (state === "doubtful" && hasMovedOn)) return undefined;
  const text = `$ ${withFolder(run, scene)}\n${run.faults.replaceAll(`${worktree}/`, "")}`.trim();
  const isStale = run.at < lastEditAt || scene.hasChangedSince(run.endedMs);
  const status = state === "doubtful" ? "similar-passed" : isStale ? "not-rerun" : undefined;
  return scene.item(run.at, { text, status, checks });
}

export function failingCommands(scene: Scene): Item[] {
  const verdicts = scene.runs.filter(
    (run) => run.checks.length > 0 && (run.hasFailed ? !isTypo(run.faults) : run.outcome === "passed"),
  );
  const own = verdicts.flatMap(
    (run, index) => (run.hasFailed && failureItem(run, verdicts.slice(index + 1), scene)) || [],
  );
  return [...inheritedFailures(scene, verdicts), ...own].slice(-MOST_FAILURES);
}

const harmfulRuns = ({ runs, harmful }: Scene): ReadRun[] =>
  runs.filter(({ key }) => harmful.keys.includes(key) || harmful.doubtfulKeys.includes(key));

export const harmWarnings = (scene: Scene): string[] =>
  harmfulRuns(scene).map(({ key, command }) =>
    scene.harmful.keys.includes(key)
      ? `This command destroyed work when it was run: ${command}`
      : `Work was lost while this command ran, through it or through something else: ${command}`,
  );

/** For each of the project's commands, the latest way in which it was run with success, unless it fails now or did harm. */
export function workingCommands(scene: Scene, failing: Item[]): Item[] {
  const harmful = harmfulRuns(scene);
  const seen = new Set(failing.flatMap(({ checks = [] }) => checks.map(({ family }) => family)));
  for (const { family } of harmful.flatMap(({ commands }) => commands)) seen.add(family);
  const isNews = (commands: Check[]) => {
    const known = seen.size;
    for (const { family } of commands) seen.add(family);
    return seen.size > known;
  };
  const isUntested =
    scene.progress.turn !== "finished" &&
    !scene.runs.some(({ at, checks }) => checks.length > 0 && at >= scene.lastEditAt);
  const own = scene.runs
    .filter((run) => !harmful.includes(run))
    .filter(({ hasFailed, command }) => !hasFailed && command.length <= COMMAND_LENGTH && !command.includes("<<"))
    .map((run): Item => {
      const hasPassed = run.checks.length > 0 && run.outcome === "passed";
      const isStale = hasPassed && (isUntested || scene.hasChangedSince(run.endedMs));
      const status = run.outcome === "started" ? "started" : isStale ? "passed-earlier" : undefined;
      return { text: withFolder(run, scene), checks: run.commands, status };
    });
  const inherited = scene.before("commands").map((item): Item => ({ ...item, status: undefined }));
  return [...inherited, ...own]
    .reverse()
    .filter(({ checks = [] }) => isNews(checks))
    .slice(0, MOST_COMMANDS)
    .reverse();
}
