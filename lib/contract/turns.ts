import type { BackgroundTask } from "./events.ts";

/** The client submits the end of a background task as a prompt, and does not say that it is the author. */
export const isBackgroundReport = (prompt: string): boolean => prompt.startsWith("<task-notification>");

export const isRunning = ({ status }: BackgroundTask): boolean => status === "running" || status === "pending";
