import { runtime } from "../system/runtime.ts";
import type { BackgroundTask } from "./events.ts";

/** The client submits the end of a background task as a prompt, and does not say that it is the author. */
export const isBackgroundReport = (prompt: string): boolean => prompt.startsWith("<task-notification>");

export const isRunning = ({ status }: BackgroundTask): boolean => status === "running" || status === "pending";

/** From an autopilot handoff until the next prompt that is not its own: the conversation that it ended. */
export const continuedSession = (): string | undefined => runtime.env("BATON_AUTOPILOT_CONTINUES");
