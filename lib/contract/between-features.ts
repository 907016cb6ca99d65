import { modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { clientPid } from "./client.ts";
import type { BackgroundTask } from "./events.ts";

export { isBackgroundReport } from "../text/client-prompts.ts";

export const isRunning = ({ status }: BackgroundTask): boolean => status === "running" || status === "pending";

/** A mod that fails to load says nothing. One that loads says so through the client's environment. */
export const hasMaskModLoaded = (): boolean => runtime.env("BATON_MASK")?.startsWith(`${clientPid()} `) === true;

/** During a tool call: the mod missed the start of this turn, and its files have gone or changed since the last one. */
export function wasMaskModUnloaded(): boolean {
  const idleSince = Number(runtime.env("BATON_MASK_IDLE_SINCE"));
  if (!idleSince || !hasMaskModLoaded()) return false;
  const folder = runtime.env("BATON_MASK")?.replace(/^\d+ /, "");
  return (modifiedAt(`${folder}/hooks/hooks.json`) ?? Number.POSITIVE_INFINITY) > idleSince;
}

export const isMaskModLoaded = (): boolean => hasMaskModLoaded() && !wasMaskModUnloaded();

/** From an autopilot handoff until the next prompt that is not its own: the conversation that it ended. */
export const continuedSession = (): string | undefined => runtime.env("BATON_AUTOPILOT_CONTINUES");

/** What another feature adds to a handoff. It gets the ids of that conversation and its predecessors, newest first. */
export type Postscript = (conversations: string[]) => string | undefined | Promise<string | undefined>;

export function joinPostscripts(...parts: (Postscript | undefined)[]): Postscript {
  return async (ids) => (await Promise.all(parts.map((part) => part?.(ids)))).filter(Boolean).join("\n");
}

/** Called before a command that Baton itself runs. What it gives is called afterwards, and says what was lost. */
export type WatchRun = (command: string, cwd: string) => Promise<(() => Promise<string>) | undefined>;
