// Undo's part of the events that follow a command. Each loads the rest only when a command is open.
import type { Config } from "../config/load.ts";
import { isBackgroundReport, isRunning, type WatchRun } from "../contract/between-features.ts";
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { asString } from "../text/json.ts";
import { saveBeforeCall } from "./before-call.ts";
import type { Ending } from "./finish-commands.ts";
import { isServer, unblamed } from "./servers.ts";
import { isMadeIn, noteWritten } from "./store/edits.ts";
import { type OpenCommand, openCommands } from "./store/records.ts";
import { keepForLater, takeUntold } from "./tell/untold.ts";

/** The same line goes to the user and to Claude. */
interface Told {
  systemMessage?: string;
  additionalContext?: string;
}

/** How the client answers a call that it started in the background, or moved there at its timeout. */
const LEFT_RUNNING = /\bbackground\b[^\n]{0,40}\bID: /;

async function noticesOf(endings: Ending[], { undo }: Config, warn: Warn): Promise<string[]> {
  if (endings.length === 0) return [];
  return (await import("./finish-commands.ts")).finishCommands(endings, undo, warn);
}

function tell(session: string, notices: string[]): Told {
  const waiting = takeUntold(session);
  const unshown = waiting.filter(({ isShown }) => !isShown);
  return {
    systemMessage: [...unshown.map(({ line }) => line), ...notices].join("\n"),
    additionalContext: [...waiting.map(({ line }) => line), ...notices].join("\n"),
  };
}

export async function tellAfterCalls(event: HookEvent<"PostToolBatch">, config: Config, warn: Warn): Promise<Told> {
  const endings = openCommands(event.session_id).flatMap((open): Ending | [] => {
    const call = event.tool_calls.find(({ tool_use_id }) => tool_use_id === open.toolUseId);
    if (!call && (open.isBackground || open.agent !== event.agent_id)) return [];
    const isBackground = open.isBackground || LEFT_RUNNING.test(JSON.stringify(call?.tool_response ?? ""));
    return { open: { ...open, isBackground }, state: isBackground ? "running" : call ? "ended" : "unseen" };
  });
  return tell(event.session_id, await noticesOf(endings, config, warn));
}

/** Only of a file that Claude made does it matter whether someone else has written it since. */
export function followsEdit({ session_id, cwd, tool_input }: HookEvent<"PreToolUse">): boolean {
  return isMadeIn(session_id, cwd, asString(tool_input.file_path));
}

/** After any formatting, so that a later change of the file is known to be someone else's. */
export function noteAfterEdit({ session_id, cwd, tool_input }: HookEvent<"PostToolUse">): void {
  noteWritten(session_id, cwd, asString(tool_input.file_path));
}

/** The client shows no message from this event, so the next prompt brings it. */
export async function finishInterrupted(event: HookEvent<"Interrupt">, config: Config, warn: Warn): Promise<void> {
  const stopped = openCommands(event.session_id).filter(({ agent, isBackground }) => !agent && !isBackground);
  const endings = stopped.map((open): Ending => ({ open, state: "ended" }));
  keepForLater(event.session_id, await noticesOf(endings, config, warn), false);
}

/** Between turns, only a subagent can still be waiting for a command. A background command outlives /clear. */
function leftOpen(session: string, hasEnded: (open: OpenCommand) => boolean): Ending[] {
  return openCommands(session, clientPid()).flatMap((open): Ending | [] => {
    if (hasEnded(open) || !(open.isBackground || open.agent)) return { open, state: "unseen" };
    return open.isBackground && !isServer(open) ? { open: { ...open, wasLookedAt: true }, state: "running" } : [];
  });
}

export async function tellAtPrompt(event: HookEvent<"UserPromptSubmit">, config: Config, warn: Warn): Promise<Told> {
  const isReported = ({ toolUseId }: OpenCommand) =>
    isBackgroundReport(event.prompt) && event.prompt.includes(`<tool-use-id>${toolUseId}<`);
  return tell(event.session_id, await noticesOf(leftOpen(event.session_id, isReported), config, warn));
}

/** At a stop, context would make Claude go on. So it hears of a loss later, and the user does now. */
function tellUser(session: string, notices: string[]): string {
  keepForLater(session, notices, true);
  return notices.join("\n");
}

export async function tellAtStop(event: HookEvent<"Stop">, config: Config, warn: Warn): Promise<Told> {
  const isAllDone = event.background_tasks?.some(isRunning) === false;
  const endings = leftOpen(event.session_id, () => isAllDone).map(({ open, state }) => ({
    open: state === "running" ? open : unblamed(open),
    state,
  }));
  return { systemMessage: tellUser(event.session_id, await noticesOf(endings, config, warn)) };
}

/** For the tests that Baton itself runs at a stop. */
export function watchOwnRun({ session_id }: HookEvent<"Stop">, config: Config, warn: Warn): WatchRun {
  const tool_use_id = "baton";
  return async (command, cwd) => {
    await saveBeforeCall({ session_id, cwd, tool_name: "Bash", tool_input: { command }, tool_use_id }, config, warn);
    const finish = async () => {
      const runs = openCommands(session_id).filter(({ toolUseId }) => toolUseId === tool_use_id);
      const endings = runs.map((open): Ending => ({ open: { ...open, isBackground: false }, state: "ended" }));
      return tellUser(session_id, await noticesOf(endings, config, warn));
    };
    return () => finish().catch((error: unknown) => warn(error) ?? "");
  };
}
