// The client runs this as a mod: it calls `register` once, and each hook passes its event on with `next`.

import { type Client, type On, type Step, USER_ORIGINS } from "../../mod/client.ts";
import { isSupported } from "../../mod/version.ts";
import { runClear } from "./clear.ts";
import { handOffIfDue, usableWindow } from "./handoff.ts";
import { cancel, leave, newContext, newPilot, outdate, type Pilot } from "./pilot.ts";

const NO_REPLY = { answer: "", toolUses: [], stopReason: null, usage: null };

/** Between two steps no tool is running. Resolves to whether the turn was stopped for a handoff. */
async function beforeStep($: Client, pilot: Pilot, { index, turnId }: Step): Promise<boolean> {
  if (index === 0) {
    pilot.limits = undefined;
    if (!pilot.context.window) await usableWindow($, pilot);
  }
  // Notes taken before the first step would not know the prompt.
  const attempt = index > 0 ? await handOffIfDue($, pilot) : undefined;
  if (attempt && attempt === pilot.attempt) {
    attempt.hasStoppedTurn = true;
    await $.turn.abort({ turnId }).catch(() => cancel(pilot));
    if (attempt.resumes) return true;
  }
  outdate(pilot);
  pilot.hasUnreadPrompt = false;
  return false;
}

export function register(on: On): void {
  const pilot = newPilot();
  let isOn = false;
  let isAttended = false;

  on("session.start", async ($, event, next) => {
    const env = await $.process.hookEnv();
    isOn = isSupported((await $.session.version()).version);
    isAttended = env.CLAUDE_CODE_SESSION_ATTENDED === "1";
    // Tells the Stop hook to leave the notes to this mod. With the pid, a client that Claude starts is not misled.
    if (isOn) await $.env.set("BATON_AUTOPILOT", env.CLAUDE_PID);
    return next(event);
  });

  // A rewind, /resume, /branch or /clear.
  on("session.load", (_$, event, next) => {
    leave(pilot);
    return next(event);
  });

  on("session.end", async ($, event, next) => {
    leave(pilot);
    pilot.context = newContext();
    // The SessionStart hook shows this in place of its usual line.
    await $.env.set("BATON_AUTOPILOT_LINE", pilot.attempt?.line);
    await $.env.set("BATON_AUTOPILOT_CONTINUES", undefined);
    if (event.reason === "unload") await $.env.set("BATON_AUTOPILOT", undefined);
    return next(event);
  });

  on("prompt.submit", async ($, event, next) => {
    if (event.origin.name === $.plugin.name) return next(event);
    if (USER_ORIGINS.includes(event.origin.kind)) pilot.handoffs = 0;
    pilot.hasUnreadPrompt = true;
    outdate(pilot);
    await $.env.set("BATON_AUTOPILOT_CONTINUES", undefined);
    return next(event);
  });

  // A queued prompt enters the running turn, which can be a step later than it was sent.
  on("session.append", { door: "delivery" }, (_$, event, next) => {
    if (!event.agentId) pilot.hasUnreadPrompt = true;
    return next(event);
  });

  // The user has run a command of their own, and will want to see its output.
  on("session.append", { door: "command" }, (_$, event, next) => {
    if (!pilot.attempt?.line) outdate(pilot);
    return next(event);
  });

  on("turn.step", async function* ($, step, next) {
    if (!isOn || step.agentId) return yield* next(step);
    if (await beforeStep($, pilot, step)) return { ...NO_REPLY, turnId: step.turnId, index: step.index };
    return yield* next(step);
  });

  on("turn.complete", async ($, event, next) => {
    const result = await next(event);
    if (!isOn || event.agentId || event.reason !== "answer") return result;
    // A goal lets a turn end only when it is met, or has background tasks to wait for.
    if (!pilot.tasks?.length) pilot.context.goal = "";
    // In an unattended run /clear has a result of its own, which would take the place of this reply.
    if (isAttended) await handOffIfDue($, pilot, event.answer);
    return result;
  });

  on("command.run", { command: "clear" }, ($, event, next) =>
    event.origin.name === $.plugin.name ? runClear($, pilot, () => next(event)) : next(event),
  );

  on("command.run", { command: "goal" }, async (_$, event, next) => {
    const result = await next(event);
    if (event.args.trim()) pilot.context.goal = /^Goal set: (.+)/s.exec(result.text ?? "")?.[1] ?? "";
    return result;
  });

  on("classic.Stop", (_$, event, next) => {
    pilot.tasks = event.background_tasks;
    return next(event);
  });

  // The fork that writes the notes ends as a subagent does.
  on("classic.SubagentStop", (_$, event, next) => {
    pilot.tasks = event.background_tasks;
    return next(event);
  });

  on("session.stop", (_$, event, next) => {
    cancel(pilot);
    return next(event);
  });

  // Between turns, Esc stops nothing that the client knows of.
  on("ui.key", { component: "Prompt", key: "escape" }, (_$, event, next) => {
    cancel(pilot);
    return next(event);
  });
}
