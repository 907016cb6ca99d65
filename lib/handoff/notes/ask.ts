import type { Config } from "../../config/load.ts";
import type { Answer } from "../../contract/answers.ts";
import { isRunning } from "../../contract/between-features.ts";
import { isUnattended } from "../../contract/client.ts";
import type { HookEvent } from "../../contract/events.ts";
import { sleep } from "../../system/deadline.ts";
import { anticipate, catchUp } from "../progress/checkpoint.ts";
import type { Conversation } from "../store/conversation.ts";
import { briefRequest } from "./text.ts";
import { notesThresholds } from "./threshold.ts";
import { usableWindow } from "./window.ts";

export interface EndedTurn {
  /** The transcript does not hold the turn's last reply yet. */
  isLagging: boolean;
  hasNotes: boolean;
  /** The reply holds notes, or answers a request for them. */
  isAboutNotes: boolean;
}

/** In the interactive UI, a reply reaches the transcript about 100 ms after Stop fires. */
const [POLL_MS, POLLS] = [25, 10];
/** Low on purpose: the estimate only decides whether the real figure is worth waiting for. */
const BYTES_PER_TOKEN = 3;

const tokensUsed = ({ checkpoint }: Conversation): number => checkpoint.progress.usage?.tokens ?? 0;

/** Whether the reply that is still on its way could be the one that passes `threshold`. */
function couldPass(conversation: Conversation, reply: string, threshold: number): boolean {
  const { progress, cursor } = conversation.checkpoint;
  if (!progress.usage) return cursor.offset > 0;
  const unmeasured = cursor.offset - progress.usage.offset + reply.length;
  return progress.usage.tokens < threshold && progress.usage.tokens + unmeasured / BYTES_PER_TOKEN >= threshold;
}

async function awaitUsage({ session, checkpoint }: Conversation): Promise<void> {
  const known = checkpoint.progress.usage?.offset;
  const hasArrived = () => checkpoint.progress.usage?.offset !== known && checkpoint.progress.turn === "finished";
  for (let poll = 0; poll < POLLS && !hasArrived(); poll++) {
    await sleep(POLL_MS);
    catchUp(checkpoint, session.transcript);
  }
}

/** Asks once at the threshold and once near compaction. A request that is ignored is not repeated. */
export async function askForNotes(
  event: HookEvent<"Stop">,
  conversation: Conversation,
  { isLagging, isAboutNotes }: EndedTurn,
  notesAt: Config["handoff"]["notesAt"],
): Promise<Answer<"Stop"> | undefined> {
  const { session, checkpoint } = conversation;
  if (!notesAt || isUnattended() || event.background_tasks?.some(isRunning)) return undefined;
  const window = usableWindow(event, session.terminal.pid);
  const thresholds = notesThresholds(notesAt, window);
  const { compactions } = checkpoint.progress;
  const usedUp = session.notesAsked?.compactions === compactions ? session.notesAsked.level : 0;
  const next = thresholds[usedUp];
  if (next === undefined) return undefined;

  if (isLagging && !isAboutNotes && couldPass(conversation, event.last_assistant_message ?? "", next))
    await awaitUsage(conversation);
  const level = thresholds.filter((threshold) => tokensUsed(conversation) >= threshold).length;
  if (level <= usedUp) return undefined;

  // Notes that were just written, or just declined, use up this request as well.
  session.notesAsked = { level, compactions, isDue: !isAboutNotes };
  const used = tokensUsed(conversation);
  const additionalContext = briefRequest(
    window ? `${Math.round((100 * used) / window.size)}% full` : `at ${Math.round(used / 1000)}k`,
  );
  if (!isAboutNotes) anticipate(checkpoint, { kind: "stop-hook", text: additionalContext });
  return isAboutNotes ? undefined : { additionalContext };
}
