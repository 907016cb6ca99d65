// Which events deserve a notice. Sending one is loaded only then.
import type { Config } from "../config/load.ts";
import type { CommonAnswer } from "../contract/answers.ts";
import { continuedSession, isBackgroundReport, isRunning } from "../contract/between-features.ts";
import type { BackgroundTask, CommonFields, HookEvent } from "../contract/events.ts";
import { stateRecords } from "../system/state-records.ts";
import { runsForGood } from "./servers.ts";

interface Turn {
  startedMs: number;
  /** The start of the user's prompt, redacted. */
  request: string;
  /** The background tasks that Claude was waiting for when it last stopped. */
  awaited?: string[];
  /** Shells and monitors that outlasted an earlier request, and so are not what the user waits for. */
  standing?: string[];
  /** The user knows that this turn is over. */
  isAnnounced?: boolean;
}

type Sent = Promise<CommonAnswer | undefined>;

/** These only report. Any other type, known or not, is taken to need the user. */
const NEEDS_NOBODY = /^(?:auth_success|agent_completed|elicitation_(?:complete|response)|computer_use_(?:enter|exit))$/;

const turns = stateRecords<Turn>("turns", 1);

async function send(event: CommonFields, config: Config, what: string, turn: Turn | undefined): Sent {
  const [{ noticeOf }, { dispatch }] = await Promise.all([import("./notice.ts"), import("./dispatch.ts")]);
  return dispatch(await noticeOf(event.cwd, what, turn?.request), config.notify);
}

/** The client also reports an idle prompt a minute after each turn, which must not repeat the notice. */
function announceEnd(event: CommonFields, config: Config, what: string, turn: Turn | undefined): Sent {
  if (turn) turns.write(event.session_id, { ...turn, awaited: [], isAnnounced: true });
  return send(event, config, what, turn);
}

export async function noteRequest(event: HookEvent<"UserPromptSubmit">): Promise<void> {
  const earlier = continuedSession();
  const carried = earlier && turns.read(earlier);
  if (carried) return turns.write(event.session_id, carried);
  const last = turns.read(event.session_id);
  const startedMs = Date.now();
  if (isBackgroundReport(event.prompt)) {
    // The user has been waiting since the request that started the task.
    if (last?.awaited?.length) return;
    return turns.write(event.session_id, { startedMs, request: last?.request ?? "", standing: last?.standing });
  }
  const request = (await import("../secrets/short-text.ts")).shortText(event.prompt, 120);
  const standing = [...(last?.standing ?? []), ...(last?.awaited ?? [])].slice(-50);
  turns.write(event.session_id, { startedMs, request, standing });
}

function isAwaited(task: BackgroundTask, { standing = [] }: Turn): boolean {
  if (task.type !== "shell" && task.type !== "monitor") return isRunning(task);
  return isRunning(task) && !standing.includes(task.id) && !runsForGood(task.command ?? "");
}

/** For a Stop that nothing blocks. The first line of `remark`, such as the gate's message, joins the notice. */
export async function notifyTurnEnd(event: HookEvent<"Stop">, config: Config, remark = ""): Sent {
  if (event.agent_id) return undefined;
  const turn = turns.read(event.session_id) ?? { startedMs: 0, request: "" };
  const awaited = (event.background_tasks ?? []).filter((task) => isAwaited(task, turn)).map(({ id }) => id);
  const seconds = Math.round((Date.now() - turn.startedMs) / 1000);
  if (awaited.length === 0 && turn.startedMs && !turn.isAnnounced && seconds >= config.notify.afterSeconds) {
    const took = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    const caveat = remark.split("\n", 1).join().replace("Baton:", ", but");
    return announceEnd(event, config, `Finished after ${took}${caveat}`, turn);
  }
  if (awaited.length > 0 || turn.awaited?.length) turns.write(event.session_id, { ...turn, awaited });
  return undefined;
}

export async function notifyApiError(event: HookEvent<"StopFailure">, config: Config): Sent {
  if (event.agent_id) return undefined;
  const kind = event.error && event.error !== "unknown" ? ` (${event.error.replaceAll("_", " ")})` : "";
  const detail = (event.last_assistant_message || event.error_details)?.replace(/^API Error:?\s*/, "");
  const what = `Stopped by an API error${kind}${detail ? `: ${detail}` : ""}`;
  return announceEnd(event, config, what, turns.read(event.session_id));
}

export async function notifyNeed(event: HookEvent<"Notification">, config: Config): Sent {
  const type = event.notification_type ?? "";
  // A subagent's request for permission comes from the main thread, so it is not lost here.
  if (event.agent_id || NEEDS_NOBODY.test(type)) return undefined;
  const turn = turns.read(event.session_id) ?? turns.read(continuedSession() ?? "");
  // The turn that a usage limit ended goes on by itself.
  if (type === "quota_auto_resume_fired") {
    return void turns.write(event.session_id, { request: "", ...turn, startedMs: Date.now(), isAnnounced: false });
  }
  if (type !== "idle_prompt") return send(event, config, event.message, turn);
  const isNews = !turn?.isAnnounced && !turn?.awaited?.length;
  return isNews ? announceEnd(event, config, event.message, turn) : undefined;
}
