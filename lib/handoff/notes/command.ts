import type { Answer } from "../../contract/answers.ts";
import type { HookEvent } from "../../contract/events.ts";
import { messageOf } from "../../system/errors.ts";
import { openHandoff } from "../catalog.ts";
import { injectedText, restoredLine } from "../inject.ts";
import { inherit } from "../legacies.ts";
import { anticipate } from "../progress/checkpoint.ts";
import { currentSession, readConversation, storeConversation, storeSession } from "../store/conversation.ts";
import { offeredIn, withdrawOffer } from "../store/pickup.ts";
import { handoffCommandArguments, NOTES_REQUEST, resumeTarget } from "./text.ts";

type Event = HookEvent<"UserPromptExpansion">;

/** The skill only names the command. The hook does the work, so that Claude needs no tool and no permission. */
export const SKILL = `---
name: handoff
description: Save handoff notes for a fresh context now, or load a handoff with "resume".
argument-hint: "[focus] | resume [id or file]"
disable-model-invocation: true
---
<!-- Written by baton install. -->
The user ran /handoff with these arguments: $ARGUMENTS

If the arguments start with "resume": Baton has added that handoff to this conversation. Say in a few lines where the
work stands and what comes next, then wait for the user. If no handoff was added, say so.

Otherwise: ${NOTES_REQUEST} Any arguments say what the notes should focus on.
`;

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
