import type { Client } from "../../mod/client.ts";
import type { Pilot } from "./pilot.ts";
import type { Hold } from "./protocol.ts";

/** Shows a line, once in each context. */
export function say($: Client, { context }: Pilot, line: string): void {
  if (!context.said.has(line)) $.ui.log(line);
  context.said.add(line);
}

export function sayFailure($: Client, pilot: Pilot, error: unknown): void {
  say($, pilot, `Did not clear: ${error instanceof Error ? error.message : error}`);
}

/** What the user has under way. */
export async function userHold($: Client, pilot: Pilot): Promise<Hold | undefined> {
  if (pilot.hasUnreadPrompt) return "prompt";
  if ((await $.prompt.read()).text) return "draft";
  // During a turn the session is "busy" even under a dialog. Adding nothing to the prompt box is refused there.
  const { refusal } = await $.prompt.fill({ text: "", mode: "append" });
  return refusal === "dialog" || (await $.session.info()).state?.status === "waiting" ? "dialog" : undefined;
}
