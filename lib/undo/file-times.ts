/** Some file systems keep times in steps of two seconds, and Deno reports ctime in whole seconds. */
export const TIME_STEP_MS = 2000;

/** Even a file system with fine times stamps a file up to one kernel tick before the clock. */
export const TICK_MS = 10;

/** Whether a file's time may stand for a moment at or after `sinceMs`. */
export const mayBeSince = (fileMs: number, sinceMs: number): boolean =>
  fileMs >= sinceMs - (fileMs % 1000 === 0 ? TIME_STEP_MS : TICK_MS);

/** Where Deno knows only the second of a ctime, it gives the end of that second. This is its start. */
export const earliest = (changedMs: number): number => (changedMs % 1000 === 999 ? changedMs - 999 : changedMs);
