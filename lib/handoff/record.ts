// What the events of a running conversation store.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { lastTestResult } from "../contract/test-result.ts";
import { shortId } from "../text/hash.ts";
import { askForNotes, type EndedTurn } from "./notes/ask.ts";
import { SUMMARY_HINT, splitNotes } from "./notes/text.ts";
import { anticipate } from "./progress/checkpoint.ts";
import { keep, lastWorkAt, runningTasks } from "./progress/progress.ts";
import type { Saved } from "./save.ts";
import { gateRun, readRuns } from "./shell/read-runs.ts";
import { type Conversation, readConversation, storeConversation } from "./store/conversation.ts";
import { currentSession } from "./store/session.ts";

const SUMMARY_LENGTH = 40_000;

async function save(conversation: Conversation, warn: Warn): Promise<Saved | undefined> {
  return (await import("./save.ts")).saveHandoff(conversation, warn);
}

async function saveNotes(conversation: Conversation, warn: Warn): Promise<Answer<"Stop"> | undefined> {
  const { session, checkpoint } = conversation;
  if (!(await save(conversation, warn))?.path) return undefined;
  const saved = `Baton saved the handoff with Claude's notes (${shortId(session.id)}). /clear is safe`;
  if (!checkpoint.progress.notes?.onCommand) return { systemMessage: `${saved}.` };
  (await import("./store/pickup.ts")).offerHandoff(session.worktree, { session: session.id });
  return { systemMessage: `${saved}, and so is quitting: the next fresh start here picks it up.` };
}

/** Adds what only the payload of a Stop knows. */
function closeTurn(event: HookEvent<"Stop">, { session, checkpoint, hasNews }: Conversation): EndedTurn {
  const { progress } = checkpoint;
  const reply = event.last_assistant_message?.trim() ?? "";
  const isLagging = !hasNews || progress.turn !== "finished";
  const hasNotes = splitNotes(reply, progress.notesAskedBy !== undefined) !== undefined;
  // After Esc, the next Stop belongs to a new turn.
  const isAboutNotes = hasNotes || (session.notesAsked?.isDue === true && event.stop_hook_active !== false);

  if (reply && (isLagging || hasNotes || progress.said.length === 0))
    anticipate(checkpoint, { kind: "reply", text: reply, endsTurn: true });
  progress.turn = "finished";
  if (event.background_tasks) progress.background = runningTasks(event.background_tasks, progress.background);
  // Claude also answers a `!` command of the user's, and stops again.
  const workAt = lastWorkAt(progress);
  if (session.lastStop?.workAt !== workAt) session.lastStop = { head: session.head, atMs: Date.now(), workAt };
  if (hasNotes) session.asideNotes = undefined;
  if (session.notesAsked) session.notesAsked.isDue = false;
  return { isLagging, hasNotes, isAboutNotes };
}

async function noteCommands({ session, checkpoint }: Conversation): Promise<void> {
  await readRuns(checkpoint, session.worktree);
  const result = lastTestResult(session.worktree);
  const isNew = result && result.atMs > (session.gate?.atMs ?? session.startedMs ?? 0);
  if (isNew && result.outcome !== "could-not-run")
    session.gate = { atMs: result.atMs, run: await gateRun(result, session.worktree, checkpoint.progress.clock) };
}

/**
 * Stop: moves the checkpoint on, so that no later event reads these bytes again, and saves notes that the reply holds.
 * Past `handoff.notesAt`, the answer asks for notes.
 */
export async function recordTurn(
  event: HookEvent<"Stop">,
  { handoff }: Config,
  warn: Warn,
  { mayAskForNotes }: { mayAskForNotes: boolean },
): Promise<Answer<"Stop"> | undefined> {
  const conversation = readConversation(await currentSession(event));
  const turn = closeTurn(event, conversation);
  await noteCommands(conversation);
  const request = mayAskForNotes ? await askForNotes(event, conversation, turn, handoff.notesAt) : undefined;
  // Stored first: a request that could not be remembered would be made at every Stop.
  storeConversation(conversation);
  return turn.hasNotes ? saveNotes(conversation, warn) : request;
}

/** StopFailure: after a usage limit the user may go on elsewhere, so the file must be up to date. */
export async function recordFailure(event: HookEvent<"StopFailure">, warn: Warn): Promise<void> {
  if (event.agent_id) return;
  const conversation = readConversation(await currentSession(event));
  anticipate(conversation.checkpoint, { kind: "api-error", text: "" });
  storeConversation(conversation);
  await save(conversation, warn);
}

export async function recordBeforeCompaction(
  event: HookEvent<"PreCompact">,
  warn: Warn,
): Promise<Answer<"PreCompact">> {
  try {
    storeConversation(readConversation(await currentSession(event)));
  } catch (error) {
    warn(error);
  }
  return { stdout: SUMMARY_HINT };
}

export async function recordSummary(event: HookEvent<"PostCompact">, warn: Warn): Promise<void> {
  // The model first thinks aloud in an <analysis> block.
  const summary = (event.compact_summary ?? "")
    .replace(/^\s*<analysis>.*?<\/analysis>/s, "")
    .replace(/<\/?summary>/g, "");
  const session = await currentSession(event);
  const conversation = readConversation({ ...session, summary: keep(summary, SUMMARY_LENGTH) || session.summary });
  storeConversation(conversation);
  await save(conversation, warn);
}
