import { asString } from "../../text/json.ts";
import type { Entry, Request, ToolCall, ToolResult } from "../../transcript/entry.ts";
import { deliveredBy } from "../../transcript/queue.ts";
import { parseHandoffCommand } from "../notes/skill.ts";
import { NOTES_HEADING, splitNotes } from "../notes/text.ts";
import { saysOtherTask } from "../task/openings.ts";
import { describeQuestions } from "./answers.ts";
import { noteLink, noteLinksIn } from "./links.ts";
import { acceptPlan, outlinePlan } from "./plans.ts";
import { append, keep, type Occasion, type Progress } from "./progress.ts";
import { questionAnswered } from "./questions.ts";
import { addAnswer, addRequest, REQUEST_LENGTH } from "./requests.ts";
import { endBackgroundRun } from "./runs.ts";
import { noteStashTried } from "./stash.ts";
import { addStep } from "./steps.ts";
import { isEditTool, openCall, settleCall } from "./tools.ts";

const MOST_SAID = 100;
const MOST_OPEN_CALLS = 100;
/** The line of a restored handoff that gives its path. */
const NAMES_ITS_FILE = /^Full handoff.*\/handoffs\/([\w.-]+)\.md$/m;
export const NOTES_LENGTH = 60_000;

function occasionOf({ turn, said, requests }: Progress, text: string): Occasion | undefined {
  if (turn === "interrupted") return { kind: "interrupting" };
  const reply = said.at(-1);
  if (saysOtherTask(text)) return undefined;
  if (!reply || turn !== "finished" || reply.at < (requests.at(-1)?.at ?? 0)) return undefined;
  // Redacting every reply would be slow, and a part of one may hold half a secret.
  const to = questionAnswered(reply.text, text) && questionAnswered(keep(reply.text), text);
  return to ? { kind: "replying", to } : undefined;
}

function beginTurn(progress: Progress): void {
  const fresh = { turn: "running", turnAt: progress.clock, notesAskedBy: undefined, isErrand: false, recap: undefined };
  Object.assign(progress, fresh);
}

function onRequest(progress: Progress, { text, delivery, hasImage }: Request): void {
  const command = parseHandoffCommand(text);
  if (command) {
    progress.notesAskedBy = command.verb === "notes" ? "command" : undefined;
    progress.isErrand = command.verb !== "notes" && command.verb !== "resume";
    return;
  }
  addRequest(progress, text, delivery === "prompt" ? occasionOf(progress, text) : undefined, hasImage);
  if (/^\/\S/.test(text)) progress.skill = { call: text, at: progress.clock };
  noteLinksIn(progress, text);
  if (delivery === "prompt") beginTurn(progress);
}

function onReply(progress: Progress, { text, endsTurn, mayGoOn }: Extract<Entry, { kind: "reply" }>): void {
  const { clock: at, notesAskedBy, isErrand, turn } = progress;
  const split = splitNotes(text, notesAskedBy !== undefined);
  if (split) {
    const notes = keep(split.notes, NOTES_LENGTH);
    const onCommand = notesAskedBy === "command" || (notes === progress.notes?.text && progress.notes.onCommand);
    progress.notes = { text: notes, at, writtenMs: Date.parse(progress.timestamp) || Date.now(), onCommand };
  }
  // Words around the notes are a real reply only when they close a turn of real work.
  const reply = split ? (turn === "running" ? split.before : "") : text;
  if (reply && !notesAskedBy && !isErrand) {
    append(progress.said, { text: reply, at, endsTurn, mayGoOn }, MOST_SAID);
    noteLinksIn(progress, reply);
  }
  progress.turn = endsTurn ? "finished" : "running";
}

function onCall(progress: Progress, entry: ToolCall, isSubagent: boolean): void {
  const call = openCall(entry);
  if (call && (!isSubagent || isEditTool(call.tool) || (progress.isDelegated && call.tool === "Bash"))) {
    const open = Object.keys(progress.calls);
    if (open[0] && open.length >= MOST_OPEN_CALLS) delete progress.calls[open[0]];
    progress.calls[`#${entry.id}`] = call;
  }
  if (isSubagent) return;
  if (call?.tool === "Bash") noteStashTried(progress, call.subject);
  // A model that goes back to work has set the request for notes aside.
  if (progress.notesAskedBy === "hook") progress.notesAskedBy = undefined;
  progress.isErrand = false;
  if (progress.skill && !progress.skill.text) progress.skill = undefined;
  if (entry.tool === "Skill")
    progress.skill = {
      call: keep(`/${asString(entry.input.skill)} ${asString(entry.input.args)}`),
      at: progress.clock,
    };
  if (entry.tool === "AskUserQuestion")
    progress.question = { text: describeQuestions(entry.input), at: progress.clock };
  const said = progress.said.at(-1);
  if (said?.mayGoOn && said.at > progress.turnAt) said.endsTurn = false;
  const isPlan = entry.tool === "ExitPlanMode";
  progress.turn = isPlan ? "plan-proposed" : "running";
  if (isPlan) outlinePlan(progress);
  if (isPlan) progress.proposedPlan = keep(asString(entry.input.planFilePath), 1000);
  // The result of a call that changes nothing is often not read at all.
  addStep(progress, entry, call ? undefined : "ok");
}

function onResult(progress: Progress, result: ToolResult, offset: number, isSubagent: boolean): void {
  const call = progress.calls[`#${result.id}`];
  delete progress.calls[`#${result.id}`];
  const step = progress.steps.findLast(({ id }) => id === result.id);
  if (step) step.outcome = result.outcome;
  if (step && ["ok", "failed"].includes(result.outcome)) step.output = result.output;
  if (result.feedback) addAnswer(progress, result.feedback, { kind: "refusing", to: call?.tool ?? step?.tool });
  if (call && (!isSubagent || result.outcome === "ok")) settleCall(progress, call, result, offset);
  if (call?.tool === "ExitPlanMode" && result.outcome === "ok") progress.turn = "running";
}

function onTyped(progress: Progress, entry: Extract<Entry, { kind: "request" | "queue" }>): void {
  const kept = entry.kind === "request" ? { ...entry, text: keep(entry.text, REQUEST_LENGTH) } : entry;
  const request = deliveredBy(progress.queue, kept);
  if (request) onRequest(progress, request);
}

/** Applies one entry. Of a subagent, only the edits and commits count: its todos, failures and words are its own. */
export function advance(progress: Progress, entry: Entry, offset: number, isSubagent = false): void {
  progress.clock++;
  if (entry.kind === "call") onCall(progress, entry, isSubagent);
  else if (entry.kind === "result") onResult(progress, entry, offset, isSubagent);
  if (isSubagent) return;

  switch (entry.kind) {
    case "request":
    case "queue":
      onTyped(progress, entry);
      break;
    case "reply":
      onReply(progress, entry);
      break;
    case "plan":
      beginTurn(progress);
      acceptPlan(progress, entry.text);
      break;
    case "task-ended":
      // The report starts a turn of its own, so the reply before it stays one.
      if (progress.turn === "finished") progress.turnAt = progress.clock;
      if (entry.hasFailed) endBackgroundRun(progress, entry.id, true, "");
      delete progress.background?.[entry.id];
      break;
    case "pull-request":
      noteLink(progress, entry.url);
      break;
    case "interrupt":
      // Accepting a plan with "clear context" is recorded as a refusal and an interrupt.
      if (progress.turn !== "plan-proposed") progress.turn = "interrupted";
      break;
    case "api-error":
      progress.turn = "api-error";
      break;
    case "compaction":
      progress.compactions++;
      progress.usage = { tokens: entry.tokens, offset };
      break;
    case "usage":
      progress.usage = { tokens: entry.tokens, offset };
      break;
    case "instructions":
      if (progress.skill) progress.skill.text ??= keep(entry.text);
      break;
    case "recap":
      progress.recap = keep(entry.text);
      break;
    case "start-hook":
      if (progress.requests.length === 0) progress.startedWith ??= NAMES_ITS_FILE.exec(entry.text)?.[1];
      break;
    case "stop-hook":
      if (entry.text.includes(NOTES_HEADING)) progress.notesAskedBy = "hook";
      break;
  }
}
