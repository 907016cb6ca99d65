import { CONTEXT_LIMIT } from "../contract/answers.ts";
import type { Postscript } from "../contract/between-features.ts";
import { runtime } from "../system/runtime.ts";
import { ago } from "../text/age.ts";
import { defuse, plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { fitSections } from "./document/budget.ts";
import { type Handoff, itemsOf, predecessorsOf, type Section, TITLES } from "./document/handoff.ts";
import { holdsSecret, itemsHoldKnownValue, redactedSections, withOwnRedacted } from "./document/redaction.ts";
import { AFTER_CLEAR, AFTER_COMPACTION } from "./document/shares.ts";
import { driftSince } from "./drift.ts";

export type Occasion = "clear" | "compact" | "crash" | "quit" | "resume";

const ORIGINS: Record<Occasion, string> = {
  clear: "the context before /clear",
  compact: "this conversation, up to its compaction",
  crash: "the last conversation here, whose client ended unexpectedly",
  quit: "the last conversation here",
  resume: "an earlier conversation",
};

const TURNS: Record<string, string> = {
  running: " The last turn was not finished.",
  interrupted: " The user interrupted the last turn.",
  "api-error": " The last turn ended on an API error.",
};

const BINDS_ONLY_ITS_TASK =
  "If the user goes on with this work, their requests below still hold. They do not bind a different task.";

export interface Delivery {
  occasion: Occasion;
  /** Where the whole handoff can be read, if it was stored. */
  path?: string;
  /** Stands in for the handoff's own worktree when that is not on this machine. */
  here: string;
  limit?: number;
  postscript?: Postscript;
}

async function preamble(handoff: Handoff, { occasion, path, here, postscript }: Delivery): Promise<string> {
  const { worktree = here, updated, turn = "", transcript } = handoff.header;
  const place = runtime.stat(worktree) ? worktree : here;
  const { report } = await driftSince(handoff, place);
  const hasBackground = itemsOf(handoff.sections, "background").length > 0;
  const hasAccount = itemsOf(handoff.sections, "findings").length + itemsOf(handoff.sections, "steps").length > 0;
  const lines = [
    "# Handoff (history, recorded by Baton)",
    "",
    `This is a record of ${ORIGINS[occasion]}. It was last active ${ago(Date.parse(updated))}. ` +
      `The record is not a new request, and the commands in it have already been run.${occasion === "compact" ? "" : (TURNS[turn] ?? "")}`,
    occasion === "compact" ? undefined : BINDS_ONLY_ITS_TASK,
    occasion === "compact" || !hasAccount
      ? undefined
      : "What Claude says here is what it believed, and may be mistaken.",
    hasBackground && occasion !== "clear" && occasion !== "compact"
      ? "Its background tasks may have ended with it."
      : undefined,
    place === here ? undefined : `The work was done in ${place}, and its paths are relative to that folder.`,
    report || undefined,
    path && `Full handoff, with whatever is cut short below: ${path}`,
    transcript && runtime.stat(transcript) ? `Transcript: ${transcript}` : undefined,
    ...((await postscript?.([handoff.header.id, ...predecessorsOf(handoff.header)]))?.split("\n").filter(Boolean) ??
      []),
  ];
  return `${plainText(lines.flatMap((line) => (line === undefined ? [] : [clip(line, 1000)])).join("\n"))}\n\n`;
}

/** Exactly what the model is given. */
export async function injectedText(handoff: Handoff, delivery: Delivery): Promise<string> {
  const opening = await preamble(handoff, delivery);
  // The client itself brings a newer summary after a compaction, and a plan that was accepted with "clear context".
  const isRepeat = (title: string) =>
    (title === TITLES.summary && delivery.occasion === "compact") ||
    (title === TITLES.plan && delivery.occasion === "clear" && handoff.header.turn === "plan-proposed");
  const shares = delivery.occasion === "compact" ? AFTER_COMPACTION : AFTER_CLEAR;
  const room = (delivery.limit ?? CONTEXT_LIMIT) - opening.length;
  const fit = (sections: Section[]) =>
    fitSections(
      sections.filter(({ title }) => !isRepeat(title)),
      room,
      shares,
    );
  // Searching what is shown costs less than searching the whole file, and nearly always finds nothing.
  const body = fit(withOwnRedacted(handoff));
  const needsRedacting = itemsHoldKnownValue(handoff) || holdsSecret(handoff, body);
  return defuse(opening + (needsRedacting ? fit(redactedSections(handoff)) : body));
}
