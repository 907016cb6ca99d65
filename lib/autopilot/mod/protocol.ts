// What the mod and `baton autopilot` say to each other: one JSON object in, one out.
import type { Window } from "../../contract/context-window.ts";

export interface Calls {
  limits: {
    request: { window: Window };
    /** No thresholds means that autopilot is turned off. */
    reply: { thresholds: number[]; maxHandoffs: number };
  };
  /** Before notes are paid for. */
  check: {
    request: { isMidTurn: boolean };
    reply: { hold: Hold } | { notesRequest: string };
  };
  /** `tasks` is the client's own list of background tasks, where it gave one. */
  save: {
    request: { notes: string; tokens: number; tasks?: unknown[] };
    reply: { hold: Hold } | { line: string; recordedGoal?: string };
  };
}

/** What autopilot waits for, and how the user is told. An empty text is not worth a line. */
export const HOLDS = {
  background: "a background task is running",
  dialog: "a dialog is open",
  draft: "a prompt is half typed",
  question: "Claude has asked you something",
  prompt: "",
  ownNotes: "",
};

export type Hold = keyof typeof HOLDS;
