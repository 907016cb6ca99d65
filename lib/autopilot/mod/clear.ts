import type { Client, CommandResult } from "./client.ts";
import type { Attempt, Pilot } from "./pilot.ts";
import { CALLED_OFF, CONTINUE, cdCommand } from "./texts.ts";
import { say, sayFailure, userHold } from "./user.ts";

/**
 * `claude -p` exits once its queue is empty, and a hook that it waits on may not add to that queue. So a timer
 * adds to it, while the hook stays open for this long.
 */
const QUEUE_MS = 100;

async function clearThenResume($: Client, pilot: Pilot, attempt: Attempt): Promise<void> {
  const { goal } = pilot.context;
  const hasRun = new Promise<void>((resolve) => {
    attempt.onCleared = resolve;
  });
  await Promise.race([hasRun, $.command.run({ command: "clear" })]).catch((error) => {
    if (!attempt.validity.signal.aborted) sayFailure($, pilot, error);
    attempt.validity.abort();
  });
  if (pilot.attempt === attempt) pilot.attempt = undefined;
  if (!attempt.resumes || !attempt.hasStoppedTurn) return;
  if (attempt.stage !== "cleared") await $.prompt.submit({ text: CALLED_OFF });
  else if (!goal) await $.prompt.submit({ text: CONTINUE });
  else {
    // Setting a goal starts a turn towards it.
    pilot.context.goal = goal;
    await $.command.run({ command: "goal", args: goal });
  }
}

/** The client runs /clear once it is idle, after whatever the user has queued. */
export async function queueClear($: Client, pilot: Pilot, attempt: Attempt): Promise<void> {
  await new Promise<void>((resolve) =>
    $.clock.after(0, () => {
      clearThenResume($, pilot, attempt).catch((error) => say($, pilot, `Could not carry on: ${error}`));
      resolve();
    }),
  );
  await $.clock.sleep(QUEUE_MS);
}

/** /clear keeps the mode and the worktree, but goes back to the top folder. */
async function returnTo($: Client, pilot: Pilot, folder: string): Promise<void> {
  $.ui.log("DBG "+folder+" "+await $.session.cwd());
  if ((await $.session.cwd()) === folder) return;
  await $.tool.call({ tool: "Bash", command: cdCommand(folder) }).catch(() => {});
  if ((await $.session.cwd()) !== folder) say($, pilot, `Could not go back to ${folder} after /clear.`);
}

/** Lets autopilot's /clear run, unless something has happened since it was queued. */
export async function runClear($: Client, pilot: Pilot, clear: () => Promise<CommandResult>): Promise<CommandResult> {
  const { attempt, context } = pilot;
  try {
    const folder = await $.session.cwd();
    if ((await userHold($, pilot)) || !attempt?.line || attempt.validity.signal.aborted)
      return { text: "The handoff was called off, so nothing was cleared." };
    attempt.stage = "clearing";
    const result = await clear();
    // Another mod may have refused it.
    if (pilot.context === context) return result;
    attempt.stage = "cleared";
    pilot.context.isNew = true;
    await returnTo($, pilot, folder);
    return result;
  } finally {
    attempt?.onCleared?.();
    await $.clock.sleep(QUEUE_MS);
  }
}
