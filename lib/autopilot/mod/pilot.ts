// What the mod remembers, and when a handoff is due. Nothing here touches the client.
import type { Window } from "../../contract/context-window.ts";
import type { Calls } from "./protocol.ts";

export type Limits = Calls["limits"]["reply"];

/** One try at a handoff, from the request for notes to the prompt that carries on. */
export interface Attempt {
  /** Aborted by whatever makes the notes out of date. */
  validity: AbortController;
  /** It began in the middle of a turn, and the user has not stopped it. */
  resumes: boolean;
  /** What to show. Set once the handoff is on disk. */
  line?: string;
  hasStoppedTurn?: boolean;
  stage?: "clearing" | "cleared";
  /** Called when its /clear has run or was called off. The client waits for the result before it goes on. */
  finish?: () => Promise<void>;
}

/** What starts anew with each context. */
interface Context {
  /** Autopilot started it, and it has not been measured yet. */
  isNew: boolean;
  /** How many of the thresholds autopilot has given up on. */
  givenUp: number;
  /** The lines shown so far, so that none is repeated. */
  said: Set<string>;
  /** The condition of a running /goal, which /clear would drop. Empty for none, and undefined while unknown. */
  goal?: string;
  /** `basis` names the model's window and the setting that narrows it. */
  window?: Window & { basis: string };
}

export interface Pilot {
  context: Context;
  /** Read once a turn, so that a change of config or model applies from the next prompt. */
  limits?: Limits;
  /** Since the user's last prompt. */
  handoffs: number;
  /** A prompt has arrived since the last request went out, so notes would not cover it. */
  hasUnreadPrompt: boolean;
  /** The background tasks that the client last listed. */
  tasks?: unknown[];
  attempt?: Attempt;
}

export const newContext = (isNew = false): Context => ({ isNew, givenUp: 0, said: new Set() });
export const newPilot = (): Pilot => ({ context: newContext(), handoffs: 0, hasUnreadPrompt: false });

/** The conversation has moved on, so notes that are under way would not cover it. */
export function outdate({ attempt }: Pilot): void {
  attempt?.validity.abort();
}

/** The user has stopped the work. */
export function cancel(pilot: Pilot): void {
  outdate(pilot);
  if (pilot.attempt) pilot.attempt.resumes = false;
  pilot.attempt = undefined;
}

/** The conversation is being left, by autopilot's own /clear or by the user. */
export function leave(pilot: Pilot): void {
  if (pilot.attempt?.stage !== "clearing") cancel(pilot);
}

export const levelOf = (tokens: number, { thresholds }: Limits): number =>
  thresholds.filter((threshold) => tokens >= threshold).length;

/** True when a handoff is due, or the line that says why autopilot pauses. */
export function judge({ context, handoffs }: Pilot, tokens: number, limits: Limits): boolean | string {
  const level = levelOf(tokens, limits);
  const { isNew } = context;
  context.isNew = false;
  // Compaction has made room.
  if (level === 0) context.givenUp = 0;
  if (level <= context.givenUp) return false;
  if (isNew) {
    context.givenUp = limits.thresholds.length;
    return "Paused: the fresh context is already past the threshold. Raise handoff.notesAt in baton.json.";
  }
  return (
    handoffs < limits.maxHandoffs || `Paused until your next prompt: autopilot.maxHandoffs (${handoffs}) is reached.`
  );
}
