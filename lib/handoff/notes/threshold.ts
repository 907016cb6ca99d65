/** The autopilot mod sends this too, and `lib/cli/autopilot.ts` has the compiler check that both agree. */
import type { Window } from "../../contract/context-window.ts";

/** The smallest window of any current model. A share is taken of this where the real one is unknown. */
const ASSUMED_WINDOW = 200_000;
const NEAR_COMPACTION = 0.9;

/** 300000, "300k" or "1m". */
export function parseTokens(value: unknown): number | undefined {
  const [, digits, unit = ""] = /^(\d+(?:\.\d+)?) ?([km])?$/i.exec(String(value)) ?? [];
  return digits ? Number(digits) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1) : undefined;
}

/** The context sizes at which notes are asked for, smallest first: the threshold, then near compaction. */
export function notesThresholds(notesAt: string | number | false, window: Window | undefined): number[] {
  const share = /^(\d+) ?%$/.exec(String(notesAt))?.[1];
  const first = share ? ((window?.size ?? ASSUMED_WINDOW) * Number(share)) / 100 : parseTokens(notesAt);
  if (!first) return [];
  if (!window) return [first];
  const last = window.compactsAt * NEAR_COMPACTION;
  return first < last ? [first, last] : [last];
}

export function describeUsage(tokens: number, window: Window | undefined): string {
  const count = `${(Math.round(tokens / 1000) * 1000).toLocaleString("en-US")} tokens`;
  return window ? `${count}, ${Math.round((100 * tokens) / window.size)}% of its usable window` : count;
}
