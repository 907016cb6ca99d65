import type { Window } from "../../contract/context-window.ts";
import type { Client } from "../../mod/client.ts";
import { askBaton } from "./baton.ts";
import { queueClear } from "./clear.ts";
import { type Attempt, judge, type Limits, levelOf, type Pilot } from "./pilot.ts";
import { HOLDS, type Hold } from "./protocol.ts";
import { asksSomething } from "./question.ts";
import { notesPrompt } from "./texts.ts";
import { say, sayFailure, userHold } from "./user.ts";

/** The client widens its compaction window when a context's first request is large, which would hide just that. */
export async function usableWindow($: Client, { context }: Pilot): Promise<Window> {
  const { window, breakdown } = (await $.session.usage({ breakdown: "summary" })).context;
  const size = breakdown?.rawMaxTokens ?? window;
  const basis = `${window} ${breakdown?.autocompactSource}`;
  if (context.window?.basis !== basis || size < context.window.size)
    context.window = { basis, size, compactsAt: breakdown?.autoCompactThreshold ?? size };
  return context.window;
}

/** Undefined when the attempt was given up meanwhile. */
async function writeNotes($: Client, pilot: Pilot, attempt: Attempt, request: string): Promise<string | undefined> {
  const { signal } = attempt.validity;
  const messages = attempt.resumes ? await $.session.messages() : [];
  const lastRequest = messages.findLastIndex(
    ({ role }, at) => role === "user" && messages[at + 1]?.role === "assistant",
  );
  const prompt = notesPrompt(
    request,
    messages.slice(lastRequest + 1).flatMap(({ toolUses }) => toolUses),
  );
  pilot.tasks = undefined;
  $.ui.status("Writing handoff notes. Esc cancels.");
  const fork = await $.model.fork({ prompt }, { signal }).finally(() => $.ui.status(undefined));
  if (signal.aborted || (!fork.isAnswered && fork.reason === "aborted")) return undefined;
  if (!fork.isAnswered) throw new Error(`the request for notes failed (${fork.reason}).`);
  return fork.text;
}

/** Gets the handoff onto the disk and sets `attempt.line`, or says what it has to wait for. */
async function prepare($: Client, pilot: Pilot, attempt: Attempt, tokens: number): Promise<Hold | undefined> {
  const hold = await userHold($, pilot);
  const checked = hold ? { hold } : await askBaton($, "check", { isMidTurn: attempt.resumes });
  if ("hold" in checked) return checked.hold;
  const notes = await writeNotes($, pilot, attempt, checked.notesRequest);
  if (notes === undefined) return undefined;
  const saved = await askBaton($, "save", { notes, tokens, tasks: pilot.tasks });
  if ("hold" in saved) return saved.hold;
  pilot.context.goal ??= saved.recordedGoal;
  const lateHold = await userHold($, pilot);
  if (!lateHold && !attempt.validity.signal.aborted) attempt.line = saved.line;
  return lateHold;
}

/** Resolves to the attempt once its /clear is queued. `answer` is the reply that ended the turn, if it has ended. */
export async function handOffIfDue($: Client, pilot: Pilot, answer?: string): Promise<Attempt | undefined> {
  if (pilot.attempt) return undefined;
  const attempt: Attempt = { validity: new AbortController(), resumes: answer === undefined };
  pilot.attempt = attempt;
  const { context } = pilot;
  const { tokens = 0 } = (await $.session.usage()).context;
  let limits: Limits | undefined;
  try {
    limits = pilot.limits ?? (await askBaton($, "limits", { window: await usableWindow($, pilot) }));
    pilot.limits = limits;
    const verdict = tokens > 0 && judge(pilot, tokens, limits);
    if (typeof verdict === "string") say($, pilot, verdict);
    if (verdict !== true) return undefined;
    const hold = asksSomething(answer ?? "") ? "question" : await prepare($, pilot, attempt, tokens);
    if (hold && HOLDS[hold]) say($, pilot, `The handoff waits: ${HOLDS[hold]}.`);
    if (!attempt.line) return undefined;
    pilot.handoffs++;
    await queueClear($, pilot, attempt);
    return attempt;
  } catch (error) {
    if (attempt.validity.signal.aborted) return undefined;
    // The next try is at the next threshold, just before compaction.
    if (limits) context.givenUp = levelOf(tokens, limits);
    else pilot.limits = { thresholds: [], maxHandoffs: 0 };
    sayFailure($, pilot, error);
    return undefined;
  } finally {
    if (!attempt.line && pilot.attempt === attempt) pilot.attempt = undefined;
  }
}
