import { runtime } from "../system/runtime.ts";
import type { BackgroundTask } from "./events.ts";

export { isBackgroundReport } from "../text/client-prompts.ts";

export const isRunning = ({ status }: BackgroundTask): boolean => status === "running" || status === "pending";

/** From an autopilot handoff until the next prompt that is not its own: the conversation that it ended. */
export const continuedSession = (): string | undefined => runtime.env("BATON_AUTOPILOT_CONTINUES");

/** What another feature adds to a handoff. It gets the ids of that conversation and its predecessors, newest first. */
export type Postscript = (conversations: string[]) => string | undefined | Promise<string | undefined>;
