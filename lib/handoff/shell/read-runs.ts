// Each run is parsed once, at the end of its turn, so that /clear seldom waits for the shell parser.

import type { TestResult } from "../../contract/test-result.ts";
import { redact } from "../../secrets/redact.ts";
import { isInside } from "../../system/standard-folders.ts";
import type { Check } from "../document/item.ts";
import type { Checkpoint } from "../progress/checkpoint.ts";
import { keep, type Moment, type Progress, type Run } from "../progress/progress.ts";
import { noteEdit } from "../progress/tools.ts";

export interface ReadRun extends Run {
  commands: Check[];
  /** Its tests, linters and builds. */
  checks: Check[];
  hasFailed: boolean;
}

export function asRead(run: Run): ReadRun {
  const { commands = [], hasFailed = run.outcome === "failed" } = run.reading ?? {};
  return { ...run, commands, checks: commands.filter(({ kind }) => kind !== "other"), hasFailed };
}

/** Reads the new runs, notes the files that they changed, and forgets those that have nothing more to tell. */
async function readOwnRuns(
  progress: Pick<Progress, "runs" | "files" | "editedInPlace">,
  worktree: string,
): Promise<void> {
  const unread = progress.runs.filter(({ reading }) => !reading);
  if (unread.length === 0) return;
  const { filesChangedBy, readingOf } = await import("./reading.ts");
  for (const run of unread) {
    run.reading = readingOf(run);
    const changed = filesChangedBy(run).filter((path) => path !== worktree && isInside(worktree, path));
    const isInPlace = /\b(?:sed|perl) .*?(?<= )(?:-\w*i|--in-place)/.test(run.command);
    for (const path of changed.map(redact)) {
      const isSure = path in progress.files && progress.editedInPlace?.[path] !== progress.files[path];
      if (isInPlace && !isSure) progress.editedInPlace = { ...progress.editedInPlace, [path]: run.at };
      noteEdit(progress.files, path, Math.max(run.at, progress.files[path] ?? 0));
    }
  }
  const last = progress.runs.at(-1);
  progress.runs = progress.runs.filter((run) => run === last || run.reading?.commands.length);
}

export async function readRuns({ progress, subagents }: Checkpoint, worktree: string): Promise<void> {
  await readOwnRuns(progress, worktree);
  for (const subagent of Object.values(subagents)) {
    await readOwnRuns({ runs: subagent.runs ?? [], files: subagent.files }, worktree);
    subagent.runs = [];
  }
}

/** The test gate's result, as if Claude had made that run. Whatever the gate runs is a check. */
export async function gateRun({ command, outcome, failing }: TestResult, cwd: string, at: Moment): Promise<Run> {
  const run: Run = {
    command: `${keep(command)}  # the test gate`,
    key: "",
    cwd,
    at,
    outcome: outcome === "passed" ? "passed" : "failed",
    faults: keep(outcome === "timed-out" ? "Timed out" : failing.join("\n")),
  };
  const { commands, hasFailed } = (await import("./reading.ts")).readingOf(run);
  const whole: Check = { kind: "test", family: run.command, targets: [], isScript: true };
  return {
    ...run,
    reading: { commands: commands.some(({ kind }) => kind !== "other") ? commands : [whole], hasFailed },
  };
}
