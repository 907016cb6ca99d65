// Which handoff, if any, a freshly started client gets.
import type { Warn } from "../../contract/features.ts";
import { headOf } from "../../git/head.ts";
import { exists, modifiedAt } from "../../system/files.ts";
import { DAY } from "../../text/age.ts";
import type { Occasion } from "../inject.ts";
import { handoffOf, type Saved } from "../save.ts";
import { checkpoints, readConversation, type Session, sessions } from "../store/conversation.ts";
import { handoffPath } from "../store/handoff-files.ts";
import { recentIds } from "../store/journal.ts";
import { claimHandoff, offeredIn, withdrawOffer } from "../store/pickup.ts";
import { isOpen } from "../store/terminal.ts";
import { placeOf } from "../store/workplace.ts";

const SESSIONS_EXAMINED = 30;

export interface Found extends Saved {
  /** Undefined when the handoff is only to be mentioned. */
  occasion?: Occasion;
}

function recentSessions(worktree: string): Session[] {
  const ids: string[] = [];
  for (const id of recentIds({ worktree })) if (ids.push(id) === SESSIONS_EXAMINED) break;
  return ids.flatMap((id) => sessions.read(id) ?? []);
}

/** A conversation that entered a worktree and died in the same turn is still listed under the main checkout. */
async function wherever(session: Session): Promise<Session> {
  if (session.ended || (await isOpen(session.terminal))) return session;
  const { checkpoint, hasNews } = readConversation(session);
  // Saving its handoff comes next, and would otherwise read the same bytes again.
  if (hasNews) checkpoints.write(session.id, checkpoint);
  const { cwd } = checkpoint.progress;
  const { worktree } = placeOf(cwd || session.worktree, session.worktree);
  return worktree === session.worktree ? session : { ...session, worktree, head: await headOf(worktree) };
}

/** This worktree's conversations, the user's own before scripts' runs, and the most recently active first. */
async function candidates({ id, project, worktree }: Session): Promise<Session[]> {
  const fromMain = worktree === project ? [] : await Promise.all(recentSessions(project).map(wherever));
  const all = [...recentSessions(worktree), ...fromMain.filter((session) => session.worktree === worktree)];
  // The client can still write to a transcript after /clear has moved on from it.
  const succeeded = all.flatMap(({ ended, follows }) => (ended ? [] : [follows]));
  return all
    .filter((session) => session.id !== id && !(session.ended === "clear" && succeeded.includes(session.id)))
    .map((session) => ({
      session,
      activeAt: modifiedAt(session.transcript) ?? modifiedAt(sessions.path(session.id)) ?? 0,
    }))
    .sort((a, b) => Number(a.session.isUnattended) - Number(b.session.isUnattended) || b.activeAt - a.activeAt)
    .map(({ session }) => session);
}

async function offered(here: Session, warn: Warn): Promise<Found | undefined> {
  const session = sessions.read(offeredIn(here.worktree) ?? "");
  const saved = session && (await handoffOf(session, warn));
  if (!saved) return undefined;
  withdrawOffer(here.worktree);
  return claimHandoff(saved.handoff) ? { ...saved, occasion: "resume" } : undefined;
}

async function lastEnded(here: Session, warn: Warn): Promise<Found | undefined> {
  let movedAway: Found | undefined;
  for (const candidate of await candidates(here)) {
    const session = await wherever(candidate);
    const isGone = !(await isOpen(session.terminal));
    if (session.ended ? !exists(handoffPath(session.id)) : !isGone) continue;

    const hasCrashed = (session.ended ?? "crash") === "crash";
    // A context that dies before its first prompt leaves the handoff that it was started with.
    const predecessor = hasCrashed ? sessions.read(session.follows ?? "") : undefined;
    const saved = (await handoffOf(session, warn)) ?? (predecessor && (await handoffOf(predecessor, warn)));
    if (session.worktree !== here.worktree) movedAway ??= saved;
    if (!saved || session.worktree !== here.worktree) continue;

    const { turn, updated } = saved.handoff.header;
    const wasQuitMidTurn = turn !== "finished" && session.ended !== "clear" && session.ended !== "resume";
    const isDue = isGone && (hasCrashed || wasQuitMidTurn) && Date.now() - Date.parse(updated) < DAY;
    if (session.isUnattended && !isDue) continue;
    return isDue && claimHandoff(saved.handoff) ? { ...saved, occasion: hasCrashed ? "crash" : "quit" } : saved;
  }
  return movedAway;
}

export async function findAtStartup(here: Session, warn: Warn): Promise<Found | undefined> {
  return (await offered(here, warn)) ?? (await lastEnded(here, warn));
}
