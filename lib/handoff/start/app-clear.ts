// The desktop app reports /clear as an end with no reason, and then a fresh start in another process.

import { recentIds } from "../store/journal.ts";
import { type Session, sessions } from "../store/session.ts";

/** Deleting a conversation looks the same, so only a start that follows closely counts. */
const CLEAR_WITHIN_MS = 60_000;
const SESSIONS_EXAMINED = 10;

/** The conversation that the app has just ended in this worktree, and that nothing has followed yet. */
export function clearedInApp(here: Session): Session | undefined {
  if (!here.app) return undefined;
  for (const id of recentIds({ worktree: here.worktree }, SESSIONS_EXAMINED)) {
    const session = id === here.id ? undefined : sessions.read(id);
    const isFresh = Math.abs(Date.now() - (session?.endedMs ?? 0)) < CLEAR_WITHIN_MS;
    if (session?.ended === "other" && session.app === here.app && isFresh) return session;
  }
  return undefined;
}
