import { join } from "node:path";
import { handoffFromTranscript } from "../../lib/handoff/derive.ts";
import { nameOf } from "../../lib/handoff/document/handoff.ts";
import { renderSections } from "../../lib/handoff/document/write.ts";
import { Transcript } from "../support/transcript.ts";

export const GOAL = "Add retries to the uploader";
let files = 0;

export const scratchTranscript = (options) =>
  new Transcript(join(process.env.HOME, `${files++}.jsonl`), "/nowhere", options);

/** The handoff of a conversation that opens with the goal and goes on with `work`. */
export function handoffAfter(work, { goal = GOAL, ...options } = {}) {
  const transcript = scratchTranscript(options);
  if (goal) transcript.user(goal);
  work(transcript);
  return handoffFromTranscript(transcript.path);
}

/** The same as written items, by section. `words` has all that the user said after the goal. */
export async function after(work, options) {
  const { sections } = await handoffAfter(work, options);
  const parts = Object.fromEntries(renderSections(sections).map(({ title, items }) => [nameOf(title), items]));
  return Object.defineProperty(parts, "words", { value: [...(parts.requests ?? []), ...(parts.latest ?? [])] });
}
