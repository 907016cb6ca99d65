// When the tests run, and how often their failure may keep Claude working.

import type { Config } from "../config/load.ts";
import { type Answer, combine } from "../contract/answers.ts";
import { continuedSession, isBackgroundReport, isRunning, type WatchRun } from "../contract/between-features.ts";
import type { BackgroundTask, HookEvent } from "../contract/events.ts";
import { fileInfo } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state-records.ts";
import { hasOpenConflict } from "./conflicts.ts";
import { hasChanged, type Snapshot, stampFiles } from "./snapshot.ts";
import { gatePlace } from "./test-folder.ts";
import type { Given, Verdict } from "./verdict.ts";
import { notIgnored } from "./watched-files.ts";

export type StartEvent = HookEvent<"SessionStart"> | HookEvent<"UserPromptSubmit">;

interface Watch {
  snapshot?: Snapshot;
  /** Set while a check is put off: changes count from then. Otherwise they count from the writing of this record. */
  owedSinceMs?: number;
  promptId?: string;
  /** The transcript's size at that prompt. */
  transcriptFrom?: number;
  /** The turn of that prompt has reached a Stop that was not blocked. */
  isOver?: boolean;
  /** In this turn. */
  blocks: number;
  given?: Given;
  /** What the user is told if Claude stops without another change. */
  unresolved?: string;
  /** The old failures that the user was told of at the last run. */
  told?: string;
}

const MOST_BLOCKS = 2;
const FRESH: Watch = { blocks: 0 };
/** A shell or monitor is often a server, which would keep the gate off for good. */
const EDITING_TASKS = ["subagent", "workflow", "teammate"];
const READING_TOOLS = ["Read", "Grep", "Glob", "WebFetch", "WebSearch", "ToolSearch", "AskUserQuestion"];

const watches = stateRecords<Watch>("gate", 1);

const isEditing = (task: BackgroundTask): boolean => isRunning(task) && EDITING_TASKS.includes(task.type);

/** Files are stamped by a clock that lags `Date.now()`, so only a file's time compares with theirs. */
function countsFrom(session: string, watch: Watch | undefined): number {
  return watch ? (watch.owedSinceMs ?? runtime.stat(watches.path(session))?.modifiedMs ?? 0) : 0;
}

export async function beginTurn(event: StartEvent): Promise<void> {
  const [session, promptId] = [event.session_id, "prompt" in event ? event.prompt_id : undefined];
  const earlier = "prompt" in event && continuedSession();
  const carried = earlier && watches.read(earlier);
  if (carried) return watches.write(session, { ...carried, promptId, owedSinceMs: countsFrom(earlier, carried) });
  const watch = watches.read(session);
  if (!watch) {
    return watches.write(session, { ...FRESH, promptId, snapshot: await stampFiles(gatePlace(event.cwd)) });
  }
  // Compaction can come in the middle of a turn.
  if (!("prompt" in event) && event.source === "compact") return;
  // A message typed during a turn comes under the id of that turn's prompt.
  const isQueued = promptId !== undefined && promptId === watch.promptId && !watch.isOver;
  const goesOn = "prompt" in event && (isQueued || isBackgroundReport(event.prompt));
  const owedSinceMs = goesOn ? countsFrom(session, watch) : watch.owedSinceMs;
  const transcriptFrom = "prompt" in event ? (fileInfo(event.transcript_path)?.size ?? 0) : undefined;
  watches.write(session, {
    snapshot: watch.snapshot,
    blocks: 0,
    promptId,
    owedSinceMs,
    transcriptFrom,
    told: watch.told,
  });
}

/** Then what changed is the work of someone else, such as a server that writes its log. */
async function onlyAnswered({ transcript_path }: HookEvent<"Stop">, watch: Watch): Promise<boolean> {
  if (watch.transcriptFrom === undefined || watch.owedSinceMs !== undefined) return false;
  const { toolsCalledSince } = await import("../transcript/turn-tools.ts");
  const tools = await toolsCalledSince(transcript_path, watch.transcriptFrom);
  return tools?.every((tool) => READING_TOOLS.includes(tool)) ?? false;
}

function blocksSoFar({ prompt_id, stop_hook_active }: HookEvent<"Stop">, watch: Watch): number {
  const isNewTurn = stop_hook_active === false && !(prompt_id && prompt_id === watch.promptId);
  return isNewTurn ? 0 : watch.blocks;
}

function answerFor(earlier: Watch, verdict: Verdict): [Watch, Answer<"Stop"> | undefined] {
  const { forClaude, forUser, given, oldNews } = verdict;
  const watch = { ...earlier, told: oldNews };
  if (oldNews && oldNews === earlier.told) return [watch, undefined];
  if (!forClaude || watch.blocks >= MOST_BLOCKS) return [watch, forUser ? { systemMessage: forUser } : undefined];
  return [
    { ...watch, blocks: watch.blocks + 1, isOver: false, unresolved: forUser, given },
    { decision: "block", reason: forClaude },
  ];
}

export async function endTurn(
  event: HookEvent<"Stop">,
  settings: Config["gate"],
  watchRun?: WatchRun,
): Promise<Answer<"Stop"> | undefined> {
  const session = event.session_id;
  const stored = watches.read(session);
  const before = stored ?? FRESH;
  const sinceMs = countsFrom(session, stored);
  if (event.background_tasks?.some(isEditing)) return void watches.write(session, { ...before, owedSinceMs: sinceMs });

  const place = gatePlace(event.cwd);
  const snapshot = await stampFiles(place, before.snapshot);
  const blocks = blocksSoFar(event, before);
  const watch: Watch = { snapshot, blocks, promptId: event.prompt_id, isOver: true, told: before.told };
  const counts = await notIgnored(settings.ignore);
  const isChanged = await hasChanged(place, before.snapshot, snapshot, sinceMs, counts);
  if (!isChanged || (await onlyAnswered(event, before))) {
    watches.write(session, watch);
    return before.unresolved ? { systemMessage: before.unresolved } : undefined;
  }

  // Claude has stopped to ask which side is meant, and a block would push it to choose.
  if (await hasOpenConflict(place)) return void watches.write(session, { ...before, owedSinceMs: sinceMs });

  const given = (blocks > 0 && before.given) || {};
  const { checkTests } = await import("./verdict.ts");
  const verdict = await checkTests({
    settings,
    place,
    transcript: event.transcript_path,
    snapshot,
    counts,
    given,
    watchRun,
  });
  // What the tests themselves wrote is no reason to run them again.
  if (verdict.hasRun) watch.snapshot = await stampFiles(place, snapshot);
  const [next, answer] = answerFor(watch, verdict);
  watches.write(session, next);
  return verdict.lost ? combine(answer, { systemMessage: verdict.lost }) : answer;
}
