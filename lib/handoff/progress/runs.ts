// A record of the shell commands that were run.

import { commandKey } from "../../contract/harmful-commands.ts";
import { noteCommits } from "./commits.ts";
import { noteReferences } from "./links.ts";
import { append, type OpenCall, type Progress, type Run } from "./progress.ts";
import { noteStash } from "./stash.ts";

const MOST_RUNS = 60;

/** These only look, or exit with an error to say "no". */
const PROBE =
  /^\s*(?:cd|echo|wc|grep|rg|ls|cat|head|tail|find|which|test|\[|diff|stat|pgrep|lsof|command|sort|sleep|sed -n|git (?:status|diff|log|show|branch|grep|blame)) /;

/** A cheap first look, which spares most commands the parser. */
export function isProbe(command: string): boolean {
  if (command.length > 500 || /-delete|-exec/.test(command)) return false;
  const bare = command.replace(/"[^"]*"|'[^']*'/g, "x").replace(/\d?>(?:&\d| ?\/dev\/null)/g, "");
  return !bare.includes(">") && bare.split(/&&|\|+|[;\n]/).every((part) => PROBE.test(`${part} `));
}

/** Claude often thinks aloud in comments above a command. */
export const withoutComments = (command: string): string =>
  command.includes("<<") ? command : command.replace(/^#.*\n+/gm, "");

function addRun(progress: Progress, run: Run): void {
  // A run from before a stash counts again once that is taken out.
  const isReplaced = ({ key, cwd, at }: Run) => key === run.key && cwd === run.cwd && at >= (progress.stashedAt ?? 0);
  const runs = progress.runs.filter((other) => !isReplaced(other));
  // The oldest gives way, also if it failed: the run that mended it must never go first.
  append(runs, run, MOST_RUNS);
  progress.runs = runs;
}

/** `output` stays raw until the progress is sealed. */
export function noteRun(
  progress: Progress,
  call: OpenCall,
  outcome: Run["outcome"],
  output: string,
  task?: string,
): void {
  const { subject: command, key = commandKey(command) } = call;
  const { cwd, clock: at } = progress;
  if (outcome !== "failed") noteReferences(progress, command, output);
  noteCommits(progress, command, outcome, output);
  const whileStashed = /\bgit (?:-C \S+ )?stash\b/.test(command) ? noteStash(progress, command, output) : "";
  // A pull or a switch in between is no check.
  if (whileStashed && !isProbe(whileStashed.replaceAll("git ", "echo "))) return;
  const endedMs = Date.parse(progress.timestamp) || undefined;
  if (!isProbe(command)) addRun(progress, { command, key, cwd, at, endedMs, outcome, faults: output, task });
}

export function endBackgroundRun(progress: Progress, task: string, hasFailed: boolean, output: string): void {
  const run = progress.runs.find((each) => each.task === task);
  if (!run) return;
  const call = { tool: "Bash", subject: run.command, key: run.key };
  progress.runs = progress.runs.filter((each) => each !== run);
  noteRun(progress, call, hasFailed ? "failed" : "passed", output, task);
}
