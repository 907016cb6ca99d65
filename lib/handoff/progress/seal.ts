import { redact } from "../../secrets/redact.ts";
import { tellingLines } from "../../text/telling-lines.ts";
import { looksComplete, showsFailure } from "../../text/test-output.ts";
import { PLAN_LENGTH } from "./plans.ts";
import { COMMAND_LENGTH, keep, type Moment, type Progress, type Run, type Said, type Task } from "./progress.ts";
import { isProbe } from "./runs.ts";
import { sealSteps } from "./seal-steps.ts";

const OUTPUT_LENGTH = 200_000;
const TELLING_LINES = 6;
const MOST_TASKS = 200;
const SAID_BUDGET = 30_000;

function sealTask(task: Task): void {
  task.text = keep(task.text);
}

/** The exit code, and the lines that say what went wrong. */
function faultsIn(raw: string): string {
  const [, status = "", output = ""] = /^(Exit code -?\d+\n?)?(.*)$/s.exec(keep(raw, OUTPUT_LENGTH)) ?? [];
  return [status.trim(), ...tellingLines(output, TELLING_LINES)].filter(Boolean).join("\n");
}

/** As in `pytest > log; echo "exit code: $?"`. After a pipe, `$?` is not the check's. */
const ECHOES_STATUS = /(?:^|[;\n])([^;|\n]+)[;\n] *echo +["']?([^"'$;\n]*)\$\?/;

function echoesFailure({ command, faults: output }: Run): boolean {
  const [, before, label = ""] = (command.includes("$?") && ECHOES_STATUS.exec(command.slice(0, 2000))) || [];
  if (!before || isProbe(before)) return false;
  const statusIn = (line: string) => (line.startsWith(label) ? /^\d+(?=\W*$)/.exec(line.slice(label.length)) : null);
  return Number(output.split("\n").map(statusIn).find(Boolean)?.[0]) > 0;
}

function sealRun(run: Run): void {
  const mayHideFailure = /[|;&\n]/.test(run.command.replace(/&&|>&/g, ""));
  const mayLackVerdict = run.outcome === "passed" && /\|\s*(?:head|grep|rg)\b/.test(run.command);
  if (mayLackVerdict && !looksComplete(run.faults)) run.outcome = "unclear";
  const hidesFailure = mayHideFailure && (showsFailure(run.faults) || echoesFailure(run));
  run.faults = run.outcome === "failed" || hidesFailure ? faultsIn(run.faults) : "";
  run.command = keep(run.command, COMMAND_LENGTH);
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
  sealSteps(progress, since);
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
