// Runs the tests, unless that is needless, and decides who hears what.

import type { Config } from "../config/load.ts";
import type { WatchRun } from "../contract/between-features.ts";
import { recordTestResult, type TestResult } from "../contract/test-result.ts";
import { learnIgnoredSecrets } from "../secrets/machine.ts";
import { withoutPrivateKeys } from "../secrets/redact.ts";
import { shortText } from "../secrets/short-text.ts";
import { runShell } from "../system/shell.ts";
import { shortHash } from "../text/hash.ts";
import { plainText } from "../text/plain.ts";
import { showsSomePassed } from "../text/test-output.ts";
import { missingDependencies, whyNothingRan } from "./cannot-run.ts";
import { type Failure, failuresIn, signatureOf } from "./failures.ts";
import {
  hasRunHere,
  limitInPause,
  newAmong,
  pauseAfterTimeout,
  recordRun,
  type Suite,
  withKnownIds,
} from "./history.ts";
import {
  couldNotRun,
  failureForClaude,
  failureForUser,
  hungForClaude,
  hungForUser,
  namesOf,
  timedOut,
} from "./messages.ts";
import { passedOwnRun } from "./own-run.ts";
import type { Snapshot } from "./snapshot.ts";
import type { GatePlace } from "./test-folder.ts";
import type { PathFilter } from "./watched-files.ts";

/** The failures that are new in this turn, by id, each with the signature of the report that Claude got. */
export type Given = Record<string, string>;

export interface Verdict {
  hasRun: boolean;
  /** Set when Claude should keep working. */
  forClaude?: string;
  forUser?: string;
  given?: Given;
  /** Names the set of failures, where none of them is new. */
  oldNews?: string;
  /** What the run itself destroyed. */
  lost?: string;
}

interface Check {
  settings: Config["gate"];
  place: GatePlace;
  transcript: string;
  snapshot: Snapshot;
  counts: PathFilter;
  given: Given;
  watchRun?: WatchRun;
}

function publish({ place, command }: Suite, outcome: TestResult["outcome"], failing: string[] = []): void {
  recordTestResult(place.root, { command: shortText(command, 200), outcome, atMs: Date.now(), failing });
}

interface Ending {
  code: number;
  printed: string;
  tookMs: number;
}

/** Single tests that lack a package are part of a red suite, unless they are its news or its only fault so far. */
function areOrdinaryFailures(suite: Suite, lacking: Failure[], all: Failure[]): boolean {
  if (lacking.length === 0 || lacking.some(({ runner, mayHideOthers }) => !runner || mayHideOthers)) return false;
  const fresh = newAmong(suite, lacking);
  return fresh ? fresh.length === 0 : all.length > lacking.length;
}

async function judgeFailedRun(suite: Suite, { code, printed, tookMs }: Ending, given: Given): Promise<Verdict> {
  await learnIgnoredSecrets(suite.place.root);
  // Keys go first, because half of one is not recognised.
  const output = withoutPrivateKeys(plainText(printed));
  const missing = await missingDependencies(output, suite.place);
  const all = withKnownIds(suite, failuresIn(output, suite.place.root));
  const lacking = all.filter(({ report }) => missing.some((words) => report.includes(words)));
  const hasRun = showsSomePassed(output) && areOrdinaryFailures(suite, lacking, all);
  const obstacle = hasRun ? undefined : (missing[0] ?? whyNothingRan(output, code, hasRunHere(suite)));
  const failures = obstacle ? all.filter((failure) => failure.report && !lacking.includes(failure)) : all;
  // Tests that need nothing missing still count against an earlier result.
  if (obstacle && !newAmong(suite, failures)?.length) {
    // Then the suite ran in part, and later runs can be held against this one.
    if (showsSomePassed(output)) recordRun(suite, all);
    publish(suite, "could-not-run");
    return { hasRun: true, forUser: couldNotRun(suite, obstacle) };
  }
  const unknown = recordRun(suite, all, tookMs)?.map(({ id }) => id);
  const freshIds = new Set([...(unknown ?? []), ...Object.keys(given)]);
  const fresh = unknown && failures.filter(({ id }) => freshIds.has(id));
  const run = { suite, code, output, failures, fresh };
  publish(suite, "failed", namesOf(run));
  const reports = Object.fromEntries((fresh ?? []).map(({ id, report }) => [id, signatureOf(report)]));
  const hasNews = !fresh || fresh.some(({ id }) => given[id] !== reports[id]);
  const oldNews =
    fresh?.length === 0
      ? shortHash(
          failures
            .map(({ id }) => id)
            .sort()
            .join(),
        )
      : undefined;
  const forClaude = hasNews ? failureForClaude(run) : undefined;
  return { hasRun: true, forClaude, forUser: failureForUser(run), given: { ...given, ...reports }, oldNews };
}

function judgeTimeout(suite: Suite, seconds: number): Verdict {
  const pause = pauseAfterTimeout(suite, seconds);
  if (pause !== "hung") return { hasRun: true, forUser: timedOut(suite, seconds, pause) };
  return { hasRun: true, forClaude: hungForClaude(suite, seconds), forUser: hungForUser(suite, seconds) };
}

async function runTests(suite: Suite, seconds: number, shortLimit: number | undefined, given: Given): Promise<Verdict> {
  const startMs = Date.now();
  const options = { cwd: suite.place.folder, timeoutMs: shortLimit ?? seconds * 1000, withErrors: true };
  const { code, output } = await runShell(suite.command, options);
  if (code === undefined) {
    publish(suite, "timed-out");
    return shortLimit === undefined ? judgeTimeout(suite, seconds) : { hasRun: true };
  }
  const tookMs = Date.now() - startMs;
  if (code !== 0) return judgeFailedRun(suite, { code, printed: output, tookMs }, given);
  recordRun(suite, [], tookMs);
  publish(suite, "passed");
  return { hasRun: true };
}

export async function checkTests(check: Check): Promise<Verdict> {
  const { settings, place, transcript, snapshot, counts, given, watchRun } = check;
  const { command, timeoutSeconds } = settings;
  const suite = { place, command };
  const ownRunMs = await passedOwnRun(suite, transcript, snapshot, counts);
  if (ownRunMs !== undefined) {
    recordRun(suite, [], ownRunMs < timeoutSeconds * 1000 ? ownRunMs : undefined);
    publish(suite, "passed");
    return { hasRun: false };
  }
  const shortLimit = limitInPause(suite, timeoutSeconds);
  if (shortLimit === 0) {
    publish(suite, "timed-out");
    return { hasRun: false };
  }
  const endWatch = await watchRun?.(command, place.folder);
  const verdict = await runTests(suite, timeoutSeconds, shortLimit, given);
  return { ...verdict, lost: await endWatch?.() };
}
