// Runs the tests, unless that is needless, and decides who hears what.
import type { Config } from "../config/load.ts";
import { recordTestResult, type TestResult } from "../contract/test-result.ts";
import { withoutPrivateKeys } from "../secrets/redact.ts";
import { shortText } from "../secrets/short-text.ts";
import { runShell } from "../system/shell.ts";
import { plainText } from "../text/plain.ts";
import { missingDependencies, whyNothingRan } from "./cannot-run.ts";
import { failuresIn } from "./failures.ts";
import type { GatePlace } from "./gate-place.ts";
import { isPaused, newAmong, pauseAfterTimeout, recordRun, type Suite } from "./history.ts";
import { couldNotRun, failureForClaude, failureForUser, namesOf, timedOut } from "./messages.ts";
import { passedOwnRun } from "./own-run.ts";
import type { Snapshot } from "./snapshot.ts";
import type { PathFilter } from "./watched-files.ts";

export interface Verdict {
  hasRun: boolean;
  /** Set when Claude should keep working. */
  forClaude?: string;
  forUser?: string;
}

interface Check {
  settings: Config["gate"];
  place: GatePlace;
  transcript: string;
  snapshot: Snapshot;
  counts: PathFilter;
}

/** Then the suite ran in part, and later runs can be held against this one. */
const SOME_PASSED = /\b[1-9]\d* passed\b|^(?:#|ℹ) pass [1-9]|^ok +\t/m;

function publish({ place, command }: Suite, outcome: TestResult["outcome"], more: Partial<TestResult> = {}): void {
  recordTestResult(place.root, { command: shortText(command, 200), outcome, atMs: Date.now(), failing: [], ...more });
}

async function judgeFailedRun(suite: Suite, code: number, printed: string): Promise<Verdict> {
  // Keys go first, because half of one is not recognised.
  const output = withoutPrivateKeys(plainText(printed));
  const missing = await missingDependencies(output, suite.place);
  const obstacle = missing[0] ?? whyNothingRan(output, code);
  const all = failuresIn(output, suite.place.root);
  const failures = obstacle ? all.filter(({ report }) => report && !missing.some((it) => report.includes(it))) : all;
  // Tests that need nothing missing still count against an earlier result.
  if (obstacle && !newAmong(suite, failures)?.length) {
    if (SOME_PASSED.test(output)) recordRun(suite, all);
    publish(suite, "could-not-run");
    return { hasRun: true, forUser: couldNotRun(suite, obstacle) };
  }
  const counted = new Set(failures);
  const fresh = recordRun(suite, all)?.filter((failure) => counted.has(failure));
  const run = { suite, code, output, failures, fresh };
  publish(suite, "failed", { failing: namesOf(run), newCount: run.fresh?.length });
  return {
    hasRun: true,
    forClaude: run.fresh?.length === 0 ? undefined : failureForClaude(run),
    forUser: failureForUser(run),
  };
}

export async function checkTests({ settings, place, transcript, snapshot, counts }: Check): Promise<Verdict> {
  const { command, timeoutSeconds } = settings;
  const suite = { place, command };
  const timeoutMs = timeoutSeconds * 1000;
  const ownRunMs = await passedOwnRun(suite, transcript, snapshot, counts);
  if (ownRunMs !== undefined) {
    recordRun(suite, [], ownRunMs < timeoutMs);
    publish(suite, "passed");
    return { hasRun: false };
  }
  if (isPaused(suite, timeoutSeconds)) {
    publish(suite, "timed-out");
    return { hasRun: false };
  }

  const { code, output } = await runShell(command, { cwd: place.folder, timeoutMs, withErrors: true });
  if (code === undefined) {
    publish(suite, "timed-out");
    return { hasRun: true, forUser: timedOut(suite, timeoutSeconds, pauseAfterTimeout(suite, timeoutSeconds)) };
  }
  if (code !== 0) return judgeFailedRun(suite, code, output);
  recordRun(suite, []);
  publish(suite, "passed");
  return { hasRun: true };
}
