// What `/handoff` does to the running conversation.

import type { Answer } from "../../contract/answers.ts";
import type { Postscript } from "../../contract/between-features.ts";
import type { HookEvent } from "../../contract/events.ts";
import { shortText } from "../../secrets/short-text.ts";
import { messageOf } from "../../system/errors.ts";
import { projectDir } from "../../system/standard-folders.ts";
import { ago } from "../../text/age.ts";
import { shortId } from "../../text/hash.ts";
import { listHandoffs } from "../catalog.ts";
import { headlinesOf, restoredLine } from "../headline.ts";
import { injectedText } from "../inject.ts";
import { anticipate } from "../progress/checkpoint.ts";
import type { Saved } from "../save.ts";
import { readConversation, storeConversation } from "../store/conversation.ts";
import { claimHandoff } from "../store/pickup.ts";
import { currentSession, storeSession } from "../store/session.ts";
import { placeOf } from "../store/workplace.ts";
import { inherit } from "../task/inheritance.ts";
import { type HandoffCommand, isSomeoneElses, parseHandoffCommand } from "./skill.ts";

type Event = HookEvent<"UserPromptExpansion">;
type Reply = Answer<"UserPromptExpansion">;

const MOST_LISTED = 10;

const requestOf = (event: Event): string => `/${event.command_name} ${event.command_args}`;

/** Shows a text without a turn of Claude's. A block would also put the command back into the prompt, to be corrected. */
const onlyShow = (stopReason: string): Reply => ({ continue: false, stopReason });

/** Runs the verb that was typed. A text that it returns is only shown, and so is its failure. */
export async function runHandoffCommand(
  event: Event,
  verbs: Record<HandoffCommand["verb"], (rest: string) => Promise<Reply | string | undefined>>,
): Promise<Reply | undefined> {
  const command = parseHandoffCommand(requestOf(event));
  if (!command || isSomeoneElses(event.command_name, event.command_source, projectDir(event.cwd))) return undefined;
  try {
    const reply = await verbs[command.verb](command.rest);
    return typeof reply === "string" ? onlyShow(reply) : reply;
  } catch (error) {
    // Notes can be saved from the reply all the same.
    if (command.verb === "notes") throw error;
    return { decision: "block", reason: `Baton: ${messageOf(error)}` };
  }
}

/** The transcript may not hold the command yet when Claude's reply to it ends. */
export async function expectNotes(event: Event): Promise<undefined> {
  const conversation = readConversation(await currentSession(event));
  anticipate(conversation.checkpoint, { kind: "request", text: requestOf(event), delivery: "prompt" });
  storeConversation(conversation);
}

export async function loadHandoff(event: Event, { handoff, path }: Saved, postscript: Postscript): Promise<Reply> {
  const session = await currentSession(event);
  const additionalContext = await injectedText(handoff, {
    occasion: "resume",
    path,
    here: session.worktree,
    postscript,
  });
  inherit(session, handoff);
  // Otherwise the next fresh start would restore it as crashed work.
  claimHandoff(handoff);
  storeSession(session);
  return { additionalContext, systemMessage: restoredLine(handoff) };
}

export async function recentHandoffs(event: Event): Promise<string> {
  const rows: string[] = [];
  for await (const { id, handoff } of listHandoffs({ project: placeOf(event.cwd).project })) {
    if (!handoff || id === event.session_id) continue;
    const { updated, branch } = handoff.header;
    const where = branch ? `, ${shortText(branch, 30)}` : "";
    const topic = headlinesOf(handoff, 70).join(" → ");
    if (rows.push(`  ${shortId(id)}  ${topic} (${ago(Date.parse(updated))}${where})`) === MOST_LISTED) break;
  }
  const command = `/${event.command_name} resume`;
  if (rows.length === 0)
    return `Baton has no other handoff for this project. "${command} WORDS" finds any past conversation.`;
  return [
    "Baton's latest handoffs here:",
    ...rows,
    `Load one with "${command} ID", or search with "${command} WORDS".`,
  ].join("\n");
}
