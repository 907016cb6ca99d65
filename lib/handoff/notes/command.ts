import type { Answer } from "../../contract/answers.ts";
import type { HookEvent } from "../../contract/events.ts";
import { messageOf } from "../../system/errors.ts";
import { openHandoff } from "../catalog.ts";
import { restoredLine } from "../headline.ts";
import { injectedText } from "../inject.ts";
import { inherit } from "../legacies.ts";
import { anticipate } from "../progress/checkpoint.ts";
import { currentSession, readConversation, storeConversation, storeSession } from "../store/conversation.ts";
import { offeredIn, withdrawOffer } from "../store/pickup.ts";
import { handoffCommandArguments, resumeTarget } from "./text.ts";

type Event = HookEvent<"UserPromptExpansion">;

async function resume(event: Event, target: string): Promise<Answer<"UserPromptExpansion">> {
  const session = await currentSession(event);
  const { handoff, path } = await openHandoff(target, event.cwd, session.id);
  const additionalContext = await injectedText(handoff, { occasion: "resume", path, here: session.worktree });
  inherit(session, handoff);
  if (offeredIn(session.worktree) === handoff.header.id) withdrawOffer(session.worktree);
  storeSession(session);
  return { additionalContext, systemMessage: restoredLine(handoff) };
}

/** UserPromptExpansion, for `/handoff [focus]` and `/handoff resume [id or file]`. */
export async function runHandoffCommand(event: Event): Promise<Answer<"UserPromptExpansion"> | undefined> {
  const request = `/${event.command_name} ${event.command_args}`;
  const args = handoffCommandArguments(request);
  if (args === undefined) return undefined;
  const target = resumeTarget(args);
  if (target !== undefined)
    return resume(event, target).catch((error) => ({
      decision: "block" as const,
      reason: `Baton: ${messageOf(error)}`,
    }));
  const conversation = readConversation(await currentSession(event));
  anticipate(conversation.checkpoint, { kind: "request", text: request, delivery: "prompt" });
  storeConversation(conversation);
  return undefined;
}
