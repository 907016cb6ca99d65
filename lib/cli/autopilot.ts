// The mod cannot import Baton, so it gets the threshold, the request for notes and their storage from here.

import type { Calls } from "../autopilot/mod/protocol.ts";
import { recordedGoal } from "../autopilot/recorded-goal.ts";
import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { BackgroundTask, CommonFields } from "../contract/events.ts";
import { describeUsage, notesThresholds } from "../handoff/notes/threshold.ts";
import type { Conversation } from "../handoff/store/conversation.ts";
import { sleep } from "../system/deadline.ts";
import { messageOf } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { isObject, parseObject } from "../text/json.ts";

export const help = `Usage: baton autopilot limits|check|save

The autopilot mod runs this, with JSON on stdin. To turn autopilot on, add --autopilot to "baton install".`;

type Call<Name extends keyof Calls> = (
  request: Calls[Name]["request"] & { event: CommonFields },
) => Promise<Calls[Name]["reply"]>;

/** The transcript lags by about 100 ms. */
const [POLL_MS, POLLS] = [50, 20];

const limits: Call<"limits"> = async ({ event, window }) => {
  const { config } = await loadConfig(projectDir(event.cwd));
  const isOn = isEnabled("autopilot", config.features) && isEnabled("handoff", config.features);
  const thresholds = isOn ? notesThresholds(config.handoff.notesAt, window) : [];
  return { thresholds, maxHandoffs: config.autopilot.maxHandoffs };
};

/** Throws when /clear would lose the conversation whatever the notes say. */
async function conversationOf(event: CommonFields): Promise<Conversation> {
  const { currentSession, sessions } = await import("../handoff/store/session.ts");
  const { readConversation } = await import("../handoff/store/conversation.ts");
  if (!sessions.read(event.session_id))
    throw new Error(`Baton's hooks have stored nothing of this conversation. Run "baton doctor".`);
  const session = await currentSession(event);
  for (let poll = 0; poll < POLLS; poll++) {
    const conversation = readConversation(session);
    if (conversation.checkpoint.progress.usage) return conversation;
    await sleep(POLL_MS);
  }
  throw new Error("this conversation has no transcript to make a handoff from.");
}

const hasBackground = ({ checkpoint }: Conversation): boolean =>
  Object.keys(checkpoint.progress.background ?? {}).length > 0;

const check: Call<"check"> = async ({ event, isMidTurn }) => {
  const conversation = await conversationOf(event);
  if (hasBackground(conversation)) return { hold: "background" };
  // Whoever types /handoff has plans of their own, such as quitting.
  if (!isMidTurn && conversation.checkpoint.progress.notesAskedBy === "command") return { hold: "ownNotes" };
  return { notesRequest: (await import("../handoff/notes/text.ts")).NOTES_REQUEST };
};

const save: Call<"save"> = async ({ event, notes, tokens, tasks }) => {
  const { saveAsideNotes } = await import("../handoff/notes/aside.ts");
  const conversation = await conversationOf(event);
  await saveAsideNotes(conversation, notes, tasks as BackgroundTask[] | undefined);
  if (hasBackground(conversation)) return { hold: "background" };
  const usage = describeUsage(tokens, undefined);
  const line = `Baton autopilot handed off at ${usage}. Old conversation: /resume ${event.session_id}`;
  return { line, recordedGoal: recordedGoal(event.transcript_path) };
};

export async function run([name]: string[]): Promise<void> {
  const call = Object.entries({ limits, check, save }).find(([known]) => known === name)?.[1];
  if (!call) throw new Error("This command is for the autopilot mod. See --help.");
  const request = parseObject(runtime.readStdin());
  if (!isObject(request?.event)) throw new Error("Expected the autopilot mod's JSON on stdin.");
  try {
    // The mod is installed together with this file, so the two agree on the fields.
    console.log(JSON.stringify(await call(request as never)));
  } catch (error) {
    const { appendLog } = await import("../log.ts");
    appendLog({
      kind: "error",
      event: "autopilot",
      session: String(request.event.session_id),
      message: messageOf(error),
    });
    throw error;
  }
}
