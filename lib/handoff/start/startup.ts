// Which handoff, if any, a freshly started client gets.
import type { Warn } from "../../contract/features.ts";
import { headOf } from "../../git/head.ts";
import { exists, modifiedAt } from "../../system/read-files.ts";
import { DAY } from "../../text/age.ts";
import type { Occasion } from "../inject.ts";
import { handoffOf, type Saved } from "../save.ts";
import { checkpoints, readConversation } from "../store/conversation.ts";
import { handoffPath } from "../store/handoff-files.ts";
import { recentIds } from "../store/journal.ts";
import { claimHandoff, offerHandoff, offerIn } from "../store/pickup.ts";
import { type Session, sessions } from "../store/session.ts";
import { isOpen, isOutOfSight } from "../store/terminal.ts";
import { placeOf } from "../store/workplace.ts";

const SESSIONS_EXAMINED = 30;
/** An offer that conversations about other things have passed over is not pressed on the user for good. */
const OFFERED_AGAIN_FOR = 7 * DAY;

export interface Found extends Saved {
  /** Undefined when the handoff is only to be mentioned. */
  occasion?: Occasion;
}

function recentSessions(worktree: string): Session[] {
  return [...recentIds({ worktree }, SESSIONS_EXAMINED)].flatMap((id) => sessions.read(id) ?? []);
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

const activeAt = ({ id, transcript }: Session): number => modifiedAt(transcript) ?? modifiedAt(sessions.path(id)) ?? 0;

/** This worktree's conversations, the user's own before scripts' runs, and the most recently active first. */
async function candidates({ id, project, worktree }: Session): Promise<Session[]> {
  const fromMain = worktree === project ? [] : await Promise.all(recentSessions(project).map(wherever));
  const all = [...recentSessions(worktree), ...fromMain.filter((session) => session.worktree === worktree)];
  // The client can still write to a transcript after /clear has moved on from it.
  const succeeded = all.flatMap(({ ended, follows }) => (ended ? [] : [follows]));
  return all
    .filter((session) => session.id !== id && !(session.ended === "clear" && succeeded.includes(session.id)))
    .map((session) => ({ session, activeAt: activeAt(session) }))
    .sort((a, b) => Number(a.session.isUnattended) - Number(b.session.isUnattended) || b.activeAt - a.activeAt)
    .map(({ session }) => session);
}

/** What `/handoff` left here, unless a conversation has gone on with it or is still deciding. */
async function offered(here: Session, warn: Warn): Promise<Found | undefined> {
  const offer = offerIn(here.worktree);
  const taker = sessions.read(offer?.givenTo ?? "");
  if (taker && !taker.ended && (await isOpen(taker.terminal))) return undefined;
  // Saving a crashed conversation may end the offer.
  if (taker) await handoffOf(taker, warn);
  const session = sessions.read(offerIn(here.worktree)?.session ?? "");
  const saved = session && (await handoffOf(session, warn));
  if (!saved) return undefined;
  const isStale = taker && Date.now() - Date.parse(saved.handoff.header.updated) > OFFERED_AGAIN_FOR;
  if (isStale || !claimHandoff(saved.handoff, offer?.givenTo)) return undefined;
  offerHandoff(here.worktree, { session: session.id, givenTo: here.id });
  return { ...saved, occasion: "resume" };
}

/** Work that was cut off, to restore. Or else a handoff to mention: the latest here, or one that may be. */
async function lastEnded(here: Session, warn: Warn): Promise<Found | undefined> {
  let movedAway: Found | undefined;
  let outOfSight: Found | undefined;
  let latest: Found | undefined;
  for (const candidate of await candidates(here)) {
    // Another terminal may have been used since a crash, so the search goes on through the last day.
    if (latest && (candidate.isUnattended || Date.now() - activeAt(candidate) > DAY)) break;
    const session = await wherever(candidate);
    const isGone = !(await isOpen(session.terminal));
    if (!session.ended && !session.isUnattended && isOutOfSight(session.terminal))
      outOfSight ??= await handoffOf(session, warn);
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
    if (isDue && claimHandoff(saved.handoff)) return { ...saved, occasion: hasCrashed ? "crash" : "quit" };
    latest ??= outOfSight ?? saved;
    // Older work is not pressed on the user once this was restored, or where this may be a fork of it.
    if (isDue || session.isForkOfUnknown) break;
  }
  return latest ?? outOfSight ?? movedAway;
}

export async function findAtStartup(here: Session, warn: Warn): Promise<Found | undefined> {
  if (!offerIn(here.worktree)?.givenTo) return (await offered(here, warn)) ?? (await lastEnded(here, warn));
  // Work that was cut off since then is more pressing than an offer that has been passed over.
  const last = await lastEnded(here, warn);
  return last?.occasion ? last : ((await offered(here, warn)) ?? last);
}
