import { redact } from "../../secrets/redact.ts";
import { tellingLines } from "../../text/telling-lines.ts";
import { looksComplete, showsFailure } from "../shell/output.ts";
import { declarationsIn, identifiersIn, pathsIn } from "./names.ts";
import { keep, type Moment, type Progress, type Run, type Said, type Step, type Task } from "./progress.ts";
import { isProbe } from "./runs.ts";
import { PLAN_LENGTH } from "./tools.ts";

const [COMMAND_LENGTH, CODE_LENGTH, OUTPUT_LENGTH, PRINTED_LENGTH] = [2000, 6000, 200_000, 2000];
const TELLING_LINES = 6;
const [MOST_TASKS, MOST_NAMES, MOST_DECLARED, MOST_FOUND] = [200, 12, 20, 10];
const SHOWN_LENGTH = 60_000;
const NO_MATCHES = "no matches";
const SAID_BUDGET = 30_000;

function sealTask(task: Task): void {
  task.text = keep(task.text);
}

/** The exit code, and the lines that say what went wrong. */
function faultsIn(raw: string): string {
  const [, status = "", output = ""] = /^(Exit code -?\d+\n?)?(.*)$/s.exec(keep(raw, OUTPUT_LENGTH)) ?? [];
  return [status.trim(), ...tellingLines(output, TELLING_LINES)].filter(Boolean).join("\n");
}

function sealRun(run: Run): void {
  const mayHideFailure = /[|;&\n]/.test(run.command.replace(/&&|>&/g, ""));
  const mayLackVerdict = run.outcome === "passed" && /\|\s*(?:head|grep|rg)\b/.test(run.command);
  if (mayLackVerdict && !looksComplete(run.faults)) run.outcome = "unclear";
  run.faults = run.outcome === "failed" || (mayHideFailure && showsFailure(run.faults)) ? faultsIn(run.faults) : "";
  run.command = keep(run.command, COMMAND_LENGTH);
}

function sealStep(step: Step): void {
  const code = keep(step.code ?? "", CODE_LENGTH);
  step.subject = keep(step.subject, COMMAND_LENGTH);
  const isSearch = step.tool === "Grep" || (step.tool === "Bash" && !step.subject.includes("<<"));
  step.names = (isSearch ? identifiersIn(step.subject) : declarationsIn(code)).slice(0, MOST_NAMES);
  step.nearby = identifiersIn(code).slice(0, MOST_NAMES);
  step.code = undefined;
}

function sealShown(step: Step): void {
  const shown = step.shown?.slice(0, SHOWN_LENGTH) ?? "";
  const paths = step.tool === "Read" ? [] : pathsIn(shown);
  const plain = (names: string[]) => names.filter((name) => redact(name) === name);
  step.nearby = plain(identifiersIn(declarationsIn(shown).join(" ")).slice(0, MOST_DECLARED));
  // A search that matches everywhere points nowhere.
  step.found = paths.length <= MOST_FOUND ? plain(paths) : [];
  if (step.tool !== "Read" && /^(?:No (?:matches|files) found|$)/.test(shown)) step.printed = NO_MATCHES;
  step.shown = undefined;
}

const reportsOnWork = ({ subject }: Step): boolean =>
  !isProbe(subject) && /\b(?:git|gh (?:pr|run|issue)|\w*test|lint|build|tsc|typecheck)\b/.test(subject);

/** Only of the last few commands that failed or report on the work. Any other may print a secret of no known form. */
function sealPrinted(steps: Step[]): void {
  const latest = steps.slice(-4);
  for (const step of steps.filter(({ printed }) => printed !== NO_MATCHES)) {
    const isKept = step.printed && latest.includes(step) && (step.outcome === "failed" || reportsOnWork(step));
    step.printed = isKept ? tellingLines(keep(step.printed ?? "", PRINTED_LENGTH), 3).join("\n") : undefined;
  }
}

/** The latest texts that fit the budget. One that a payload foretold comes again from the transcript. */
function latestSaid(said: Said[], since: Moment): Said[] {
  const kept: Said[] = [];
  let room = SAID_BUDGET;
  for (const each of said.toReversed()) {
    if (each.at > since) each.text = keep(each.text);
    if (each.text === kept[0]?.text) continue;
    room -= each.text.length;
    if (room < 0) break;
    kept.unshift(each);
  }
  return kept;
}

/**
 * Redacts and shortens what was added after `since`. Most replies, commands and outputs are replaced by later ones,
 * so they stay raw while the transcript is read. This must run before progress is stored or shown.
 */
export function seal(progress: Progress, since: Moment): void {
  if (progress.clock === since) return;
  const added = <T extends { at: Moment }>(list: T[]) => list.filter(({ at }) => at > since);
  progress.said = latestSaid(progress.said, since);
  added(progress.runs).forEach(sealRun);
  sealPrinted(progress.steps);
  added(progress.steps).forEach(sealStep);
  progress.steps.filter(({ shown }) => shown !== undefined).forEach(sealShown);
  for (const report of added(progress.reports)) report.text = keep(report.text);
  for (const call of added(progress.blocked))
    Object.assign(call, { subject: keep(call.subject), reason: faultsIn(call.reason) });
  for (const call of Object.values(progress.calls)) {
    call.subject = keep(call.subject, call.tool === "ExitPlanMode" ? PLAN_LENGTH : COMMAND_LENGTH);
    call.todos?.forEach(sealTask);
  }
  if (progress.tasks) {
    progress.tasks = Object.fromEntries(Object.entries(progress.tasks).slice(-MOST_TASKS));
    Object.values(progress.tasks).forEach(sealTask);
  }
  progress.files = Object.fromEntries(
    Object.entries(progress.files).map(([path, at]) => [at > since ? redact(path) : path, at]),
  );
}
