import { asString } from "../../text/json.ts";
import { clip } from "../../text/shorten.ts";
import type { Entry, ToolCall, ToolResult } from "../../transcript/entry.ts";
import { handoffCommandArguments, NOTES_HEADING, resumeTarget, splitNotes } from "../notes/text.ts";
import { keep, type Progress, REPLY_LENGTH } from "./progress.ts";
import { addRequest, changeQueue } from "./requests.ts";
import { acceptPlan, isEditTool, openCall, settleCall } from "./tools.ts";

const STEPS_KEPT = 5;
const SHORT_ANSWER = 120;
const SUBSTANTIAL_REPLY = 300;
const MOST_OPEN_CALLS = 100;
export const NOTES_LENGTH = 60_000;

/** "Yes please" means nothing without the question that it answers. */
function occasionOf({ turn, reply, requests }: Progress, text: string): string {
  if (turn === "interrupted") return "interrupting";
  const isFresh = reply && turn === "finished" && reply.at > (requests.at(-1)?.at ?? 0);
  if (!isFresh || text.length > SHORT_ANSWER || !reply.text.endsWith("?")) return "";
  const question =
    keep(reply.text, REPLY_LENGTH)
      .split(/\n|(?<=[.!] )/)
      .at(-1) ?? "";
  return `replying to "${clip(question, 140)}"`;
}

function closeTurn(progress: Progress): void {
  const { reply, turn } = progress;
  if (reply && turn === "finished" && reply.text.length > SUBSTANTIAL_REPLY) progress.earlierReply = { ...reply };
}

function onRequest(progress: Progress, { text, delivery }: Extract<Entry, { kind: "request" }>): void {
  const command = handoffCommandArguments(text);
  if (command !== undefined) {
    progress.notesAskedBy = resumeTarget(command) === undefined ? "command" : undefined;
    return;
  }
  const label = delivery === "prompt" ? occasionOf(progress, text) : "";
  addRequest(progress, text, label, delivery === "queued" ? "waiting" : undefined);
  if (delivery !== "prompt") return;
  closeTurn(progress);
  Object.assign(progress, { turn: "running", steps: [], notesAskedBy: undefined, recap: undefined });
}

function onReply(progress: Progress, text: string, endsTurn: boolean): void {
  const { clock: at, notesAskedBy, turn } = progress;
  const split = splitNotes(text, notesAskedBy !== undefined);
  if (split) {
    const notes = keep(split.notes, NOTES_LENGTH);
    const onCommand = notesAskedBy === "command" || (notes === progress.notes?.text && progress.notes.onCommand);
    progress.notes = { text: notes, at, onCommand };
  }
  // Words around the notes are a real reply only when they close a turn of real work.
  const reply = split ? (turn === "running" ? split.before : "") : text;
  if (reply && !notesAskedBy) progress.reply = { text: reply, at };
  progress.turn = endsTurn ? "finished" : "running";
  if (endsTurn) progress.steps = [];
}

function onCall(progress: Progress, entry: ToolCall, isSubagent: boolean): void {
  const call = openCall(entry);
  if (call && (!isSubagent || isEditTool(call.tool))) {
    const open = Object.keys(progress.calls);
    if (open[0] && open.length >= MOST_OPEN_CALLS) delete progress.calls[open[0]];
    progress.calls[`#${entry.id}`] = call;
  }
  if (isSubagent) return;
  // A model that goes back to work has set the request for notes aside.
  if (progress.notesAskedBy === "hook") progress.notesAskedBy = undefined;
  const isPlan = entry.tool === "ExitPlanMode";
  progress.turn = isPlan ? "plan-proposed" : "running";
  if (isPlan) progress.proposedPlan = keep(asString(entry.input.planFilePath), 1000);
  const subject = isPlan
    ? ""
    : call?.subject || asString(entry.input.file_path ?? entry.input.pattern ?? entry.input.url);
  if (subject)
    progress.steps = [
      ...progress.steps.slice(1 - STEPS_KEPT),
      { id: entry.id, tool: entry.tool, subject, outcome: call ? undefined : "ok" },
    ];
}

function onResult(progress: Progress, result: ToolResult, offset: number, isSubagent: boolean): void {
  const call = progress.calls[`#${result.id}`];
  delete progress.calls[`#${result.id}`];
  const step = progress.steps.find(({ id }) => id === result.id);
  if (step) step.outcome = result.outcome;
  if (result.feedback) addRequest(progress, result.feedback, `refusing ${call?.tool ?? "a tool call"}`);
  if (call && (!isSubagent || result.outcome === "ok")) settleCall(progress, call, result, offset);
  if (call?.tool === "ExitPlanMode" && result.outcome === "ok") progress.turn = "running";
}

/** Applies one entry. Of a subagent, only the edits count: its todos, failures and words are its own. */
export function advance(progress: Progress, entry: Entry, offset: number, isSubagent = false): void {
  progress.clock++;
  if (entry.kind === "call") onCall(progress, entry, isSubagent);
  else if (entry.kind === "result") onResult(progress, entry, offset, isSubagent);
  if (isSubagent) return;

  switch (entry.kind) {
    case "request":
      onRequest(progress, entry);
      break;
    case "reply":
      onReply(progress, entry.text, entry.endsTurn);
      break;
    case "queue":
      changeQueue(progress, entry.change);
      break;
    case "plan":
      acceptPlan(progress, entry.text);
      progress.turn = "running";
      break;
    case "task-ended":
      closeTurn(progress);
      delete progress.background?.[entry.id];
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
    case "recap":
      progress.recap = keep(entry.text, 1000);
      break;
    case "stop-hook":
      if (entry.text.includes(NOTES_HEADING)) progress.notesAskedBy = "hook";
      break;
  }
}
