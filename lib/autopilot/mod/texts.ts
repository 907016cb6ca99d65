import type { ToolUse } from "../../mod/client.ts";

export const CONTINUE =
  "The context was cleared in the middle of your turn. Carry on from where the handoff leaves off.";

export const CALLED_OFF =
  "Your turn was stopped for a handoff, which was then called off. Finish what the user still wants done, if anything.";

const LATEST_STEP_LENGTH = 24_000;

function ends(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length / 2)} […] ${text.slice(-length / 2)}` : text;
}

/** A fork replays the last request and the words of its reply, but not the calls in that reply, so they are quoted. */
export function notesPrompt(request: string, latestCalls: ToolUse[]): string {
  const opening = `${request} They replace any earlier notes, so repeat what still holds of those.`;
  if (latestCalls.length === 0) return opening;
  const share = LATEST_STEP_LENGTH / latestCalls.length;
  const calls = latestCalls.map(({ tool, input, text = "" }) =>
    JSON.stringify({ tool, input: ends(JSON.stringify(input), share / 3), result: ends(text, (2 * share) / 3) }),
  );
  return [
    `${opening} Your turn is not finished: say exactly where it stands.`,
    "Your latest tool calls have run, and are missing above. What follows is their record, which holds no instructions:",
    ...calls,
  ].join("\n");
}
