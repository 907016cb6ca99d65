// What earlier runs of a project's test command showed. All its conversations and worktrees share this.
import { relative, resolve } from "../deps/path.ts";
import { exists } from "../system/read-files.ts";
import { stateRecords } from "../system/state-records.ts";
import { DAY, HOUR } from "../text/age.ts";
import type { Failure } from "./failures.ts";
import type { GatePlace } from "./test-folder.ts";

interface KnownFailure {
  id: string;
  runner?: string;
  shape?: string;
  file?: string;
  sinceMs: number;
  /** Set while it is out of sight: the failures that may have kept its test from running. */
  hiddenBy?: string[];
}

/** A worktree's last run to a verdict. */
interface Result {
  root: string;
  atMs: number;
  failures: KnownFailure[];
}

interface History {
  /** Newest first. */
  results: Result[];
  /** How long the gate's last whole run took. */
  tookMs?: number;
  /** With `retryMs`, the tests still run meanwhile, but only for that long. */
  pause?: { timeoutSeconds: number; untilMs: number; retryMs?: number };
}

export interface Suite {
  place: GatePlace;
  command: string;
}

const MOST_WORKTREES = 20;
const MOST_HIDERS = 10;
const SLOWDOWN_ALLOWED = 5;
const SHORTEST_RETRY_MS = 10_000;

const histories = stateRecords<History>("test-history", 1);

const keyOf = ({ place: { root, folder, repository }, command }: Suite): string =>
  JSON.stringify([repository?.project ?? root, relative(root, folder), command]);
const historyOf = (suite: Suite): History => histories.read(keyOf(suite)) ?? { results: [] };

/** The worktree's own failures, and those that others have met since. A new worktree starts from the latest result. */
function knownIn(results: Result[], root: string): KnownFailure[] | undefined {
  const own = results.find((result) => result.root === root) ?? results[0];
  const metSince = (failure: KnownFailure) => own && failure.sinceMs > own.atMs;
  return own && [...results.flatMap(({ failures }) => failures.filter(metSince)), ...own.failures];
}

/**
 * A failure with the shape of a known one that has vanished is that one, moved or renamed. If the known one's file is
 * still there, it was mended, and the other is only a namesake.
 */
export function withKnownIds(suite: Suite, failures: Failure[]): Failure[] {
  const { place } = suite;
  const known = new Map(knownIn(historyOf(suite).results, place.root)?.map((it) => [it.id, it]));
  const current = new Set(failures.map(({ id }) => id));
  const isStillThere = (file?: string) => file && [place.root, place.folder].some((top) => exists(resolve(top, file)));
  const gone = Map.groupBy(
    [...known.values()].filter(({ id, file }) => !current.has(id) && !isStillThere(file)),
    ({ shape }) => shape,
  );
  return failures.map((failure) => {
    const id = failure.shape && !known.has(failure.id) && gone.get(failure.shape)?.pop()?.id;
    return id ? { ...failure, id } : failure;
  });
}

/** The known failures that this run lacks, and yet does not show to pass. */
function outOfSight(known: Map<string, KnownFailure>, failures: Failure[]): KnownFailure[] {
  const current = new Set(failures.map(({ id }) => id));
  const appeared = failures.filter(({ id }) => !known.has(id) || known.get(id)?.hiddenBy).slice(0, MOST_HIDERS);
  return [...known.values()].flatMap((absent) => {
    if (current.has(absent.id)) return [];
    // Another runner's failure may come earlier in a chain of commands.
    const hiders = appeared.filter(({ mayHideOthers, runner }) => mayHideOthers || runner !== absent.runner);
    const hiddenBy = [...(absent.hiddenBy ?? []).filter((id) => current.has(id)), ...hiders.map(({ id }) => id)];
    return hiddenBy.length > 0 ? [{ ...absent, hiddenBy: hiddenBy.slice(0, MOST_HIDERS) }] : [];
  });
}

/**
 * Stores a run's failures. Returns those that are new, or undefined when there is no earlier result to tell by.
 * `tookMs` is given for a run within the time limit, and ends a pause.
 */
export function recordRun(suite: Suite, failures: Failure[], tookMs?: number): Failure[] | undefined {
  const { root } = suite.place;
  const history = historyOf(suite);
  const { results, pause } = history;
  const earlier = knownIn(results, root);
  const known = new Map(earlier?.map((failure) => [failure.id, failure]));
  const atMs = Date.now();
  const seen = failures.map(({ id, runner, shape, file }) => ({
    id,
    runner,
    shape,
    file,
    sinceMs: known.get(id)?.sinceMs ?? atMs,
  }));
  const result = { root, atMs, failures: [...seen, ...outOfSight(known, failures)] };
  const others = results.filter((other) => other.root !== root).slice(0, MOST_WORKTREES);
  histories.write(keyOf(suite), {
    results: [result, ...others],
    tookMs: tookMs ?? history.tookMs,
    pause: tookMs === undefined ? pause : undefined,
  });
  return earlier && failures.filter(({ id }) => !known.has(id));
}

/** Like `recordRun`, for a run that shows too little to be remembered. */
export function newAmong(suite: Suite, failures: Failure[]): Failure[] | undefined {
  const earlier = knownIn(historyOf(suite).results, suite.place.root);
  const known = new Set(earlier?.map(({ id }) => id));
  return earlier && failures.filter(({ id }) => !known.has(id));
}

export const hasRunHere = (suite: Suite): boolean =>
  historyOf(suite).results.some(({ root }) => root === suite.place.root);

/** "hung" is a suite that usually takes a small part of the limit. It is tried again at once, with a short limit. */
export function pauseAfterTimeout(suite: Suite, timeoutSeconds: number): "hung" | "an hour" | "a week" {
  const history = historyOf(suite);
  const hasFinished = !history.pause && history.tookMs !== undefined;
  const shortLimit = Math.max(SHORTEST_RETRY_MS, SLOWDOWN_ALLOWED * (history.tookMs ?? 0));
  const isHung = hasFinished && hasRunHere(suite) && SLOWDOWN_ALLOWED * shortLimit <= timeoutSeconds * 1000;
  const untilMs = Date.now() + (hasFinished ? HOUR : 7 * DAY);
  histories.write(keyOf(suite), {
    ...history,
    pause: { timeoutSeconds, untilMs, retryMs: isHung ? shortLimit : undefined },
  });
  if (isHung) return "hung";
  return hasFinished ? "an hour" : "a week";
}

/** During a pause, how long the tests may run, which is often not at all. */
export function limitInPause(suite: Suite, timeoutSeconds: number): number | undefined {
  const { pause } = historyOf(suite);
  const isPaused = pause && timeoutSeconds <= pause.timeoutSeconds && Date.now() < pause.untilMs;
  return isPaused ? Math.min(pause.retryMs ?? 0, timeoutSeconds * 1000) : undefined;
}
