// The client is particular about where a call comes from. A hook that it waits on may not add to its queue, so a timer
// does. That hook stays open meanwhile: `claude -p` exits once the queue is empty, and only then does `runClear` hear
// of the command. What follows /clear runs outside that hook, which may not submit a prompt.
import type { Client, CommandResult } from "../../mod/client.ts";
import { quoted } from "../../text/shell-word.ts";
import type { Attempt, Pilot } from "./pilot.ts";
import { CALLED_OFF, CONTINUE } from "./texts.ts";
import { say, sayFailure, userHold } from "./user.ts";

/** The client does not say when something has reached its queue. That takes about a millisecond. */
const QUEUE_MS = 100;

interface Place {
  session: string;
  folder: string;
}

/** /clear keeps the mode and the worktree, but goes back to the top folder. */
async function returnTo($: Client, pilot: Pilot, folder: string): Promise<void> {
  if (folder === (await $.session.root())) return;
  await $.tool.call({ tool: "Bash", command: `cd ${quoted(folder)}` }).catch(() => {});
  if ((await $.session.cwd()) !== folder) say($, pilot, `Could not go back to ${folder} after /clear.`);
}

/** Resolves when the turn has begun. */
function carryOn($: Client, pilot: Pilot, { stage }: Attempt, goal: string | undefined): Promise<unknown> {
  if (stage !== "cleared") return $.prompt.submit({ text: CALLED_OFF });
  pilot.context.goal = goal;
  // Setting a goal starts a turn towards it.
  return goal ? $.command.run({ command: "goal", args: goal }) : $.prompt.submit({ text: CONTINUE });
}

/** Queues /clear. Resolves when it has run or failed, to a function that lets the client go on. */
function untilCleared($: Client, pilot: Pilot, attempt: Attempt): Promise<() => void> {
  return new Promise((resolve) => {
    attempt.finish = () => new Promise((release) => resolve(release));
    $.command
      .run({ command: "clear" })
      .catch((error) => {
        if (!attempt.validity.signal.aborted) sayFailure($, pilot, error);
        attempt.validity.abort();
      })
      .finally(() => {
        attempt.finish = undefined;
        resolve(() => {});
      });
  });
}

async function clearAndCarryOn($: Client, pilot: Pilot, attempt: Attempt, { session, folder }: Place): Promise<void> {
  const { goal } = pilot.context;
  const release = await untilCleared($, pilot, attempt);
  try {
    if (attempt.stage === "cleared") await returnTo($, pilot, folder);
    // To the gate and to notifications, the old conversation's turn is the latest until someone else's prompt.
    if (!pilot.hasUnreadPrompt) await $.env.set("BATON_AUTOPILOT_CONTINUES", session);
    if (!attempt.resumes || !attempt.hasStoppedTurn) return;
    carryOn($, pilot, attempt, goal).catch((error) => say($, pilot, `Could not carry on: ${error}`));
    await $.clock.sleep(QUEUE_MS);
  } finally {
    if (pilot.attempt === attempt) pilot.attempt = undefined;
    release();
  }
}

/** The client runs /clear once it is idle, after whatever the user has queued. */
export async function queueClear($: Client, pilot: Pilot, attempt: Attempt): Promise<void> {
  const place = { session: await $.session.id(), folder: await $.session.cwd() };
  await new Promise<void>((resolve) =>
    $.clock.after(0, () => {
      void clearAndCarryOn($, pilot, attempt, place);
      resolve();
    }),
  );
  await $.clock.sleep(QUEUE_MS);
}

/** Lets autopilot's /clear run, unless something has happened since it was queued. */
export async function runClear($: Client, pilot: Pilot, clear: () => Promise<CommandResult>): Promise<CommandResult> {
  const { attempt, context } = pilot;
  try {
    if ((await userHold($, pilot)) || !attempt?.line || attempt.validity.signal.aborted)
      return { text: "The handoff was called off, so nothing was cleared." };
    attempt.stage = "clearing";
    const result = await clear();
    // Another mod may have refused it.
    if (pilot.context === context) return result;
    attempt.stage = "cleared";
    pilot.context.isNew = true;
    return result;
  } finally {
    await attempt?.finish?.();
  }
}
