import { runtime } from "../system/runtime.ts";
import type { BackgroundTask } from "./events.ts";

/** The client submits the end of a background task as a prompt, and does not say that it is the author. */
export const isBackgroundReport = (prompt: string): boolean => prompt.startsWith("<task-notification>");

export const isRunning = ({ status }: BackgroundTask): boolean => status === "running" || status === "pending";

/** From an autopilot handoff until the next prompt that is not its own: the conversation that it ended. */
export const continuedSession = (): string | undefined => runtime.env("BATON_AUTOPILOT_CONTINUES");

/** One run of the test gate, which the handoff passes on. */
export interface CheckRun {
  command: string;
  passed: boolean;
  /** The telling part, redacted. */
  output: string;
}

/** What another feature adds to a handoff. It gets the ids of that conversation and its predecessors, newest first. */
export type Postscript = (conversations: string[]) => string | undefined | Promise<string | undefined>;
