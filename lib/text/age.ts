import { plural } from "./wording.ts";

const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** "3 minutes ago". A time in the future, as after the clock was set back, counts as now. */
export function ago(timeMs: number, now = Date.now()): string {
  const elapsed = now - timeMs;
  if (!(elapsed >= MINUTE)) return "less than a minute ago";
  const [unit, name] = elapsed >= 2 * DAY ? [DAY, "day"] : elapsed >= HOUR ? [HOUR, "hour"] : [MINUTE, "minute"];
  return `${plural(Math.floor(elapsed / unit), name)} ago`;
}
