import type { Answer } from "../../contract/answers.ts";
import type { HookEvent } from "../../contract/events.ts";
import type { Warn } from "../../contract/features.ts";
import type { Postscript } from "../../contract/turns.ts";
import { ago } from "../../text/age.ts";
import { someOf } from "../../text/shorten.ts";
import { uncommittedFiles } from "../derive.ts";
import { itemsOf } from "../document/handoff.ts";
import { driftSince } from "../drift.ts";
import { restoredLine } from "../headline.ts";
import { injectedText } from "../inject.ts";
import { inherit } from "../legacies.ts";
import { handoffOf, type Saved, saveHandoff } from "../save.ts";
import { currentSession, readConversation, type Session, sessions, storeSession } from "../store/conversation.ts";
import { offeredIn, withdrawOffer } from "../store/pickup.ts";
import { sessionIn } from "../store/terminal.ts";
import type { Found } from "./startup.ts";

type Start = Answer<"SessionStart"> | undefined;

/** The conversation that this terminal had before this one. */
function predecessorOf(session: Session): Session | undefined {
  const id = sessionIn(session.terminal);
  return id && id !== session.id ? sessions.read(id) : undefined;
}

async function afterClear(session: Session, warn: Warn): Promise<Found | undefined> {
  const predecessor = predecessorOf(session);
  if (!predecessor) return undefined;
  const saved = await handoffOf(predecessor, warn);
  if (!predecessor.ended) sessions.write(predecessor.id, { ...predecessor, ended: "clear" });
  if (offeredIn(predecessor.worktree) === predecessor.id) withdrawOffer(predecessor.worktree);
  if (saved) session.follows = predecessor.id;
  return saved && { ...saved, occasion: "clear" };
}

async function afterCompaction(session: Session, warn: Warn): Promise<Found | undefined> {
  const saved = await saveHandoff(readConversation(session), warn);
  return saved && { ...saved, occasion: "compact" };
}

async function atStartup(session: Session, warn: Warn): Promise<Found | undefined> {
  return session.isUnattended ? undefined : (await import("./startup.ts")).findAtStartup(session, warn);
}

async function changesSince({ handoff }: Saved, worktree: string): Promise<string> {
  const { changes } = await driftSince(handoff, worktree);
  const known = itemsOf(handoff.sections, "uncommitted");
  const added = (await uncommittedFiles(worktree)).filter((item) => !known.includes(item));
  if (added.length > 0) changes.push(`Newly uncommitted: ${someOf(added, 10)}.`);
  return changes.length > 0 ? `The work tree changed while this conversation was closed. ${changes.join(" ")}` : "";
}

/** The conversation itself comes back, so it is told only what happened behind its back. */
async function onResume(session: Session, isFork: boolean, warn: Warn): Promise<Start> {
  const earlier = isFork ? predecessorOf(session) : sessions.read(session.id);
  if (isFork) session.legacies = earlier?.legacies;
  const saved = earlier && (await handoffOf(earlier, warn));
  return saved && { additionalContext: await changesSince(saved, earlier.worktree) };
}

async function deliver(
  session: Session,
  { handoff, path, occasion }: Found,
  limit: number,
  postscript?: Postscript,
): Promise<Start> {
  if (!occasion) {
    const { id, updated } = handoff.header;
    return { systemMessage: `Baton has a handoff from ${ago(Date.parse(updated))}: /handoff resume ${id.slice(0, 8)}` };
  }
  inherit(session, handoff);
  const additionalContext = await injectedText(handoff, { occasion, path, here: session.worktree, limit, postscript });
  return { additionalContext, systemMessage: restoredLine(handoff) };
}

const FINDERS = new Map([
  ["clear", afterClear],
  ["compact", afterCompaction],
  ["startup", atStartup],
]);

/** SessionStart: gives the new context its handoff, in at most `limit` UTF-16 units. */
export async function restoreHandoff(
  event: HookEvent<"SessionStart">,
  limit: number,
  warn: Warn,
  postscript?: Postscript,
): Promise<Start> {
  const session = await currentSession(event);
  try {
    if (event.source === "resume" || event.source === "fork")
      return await onResume(session, event.source === "fork", warn);
    const found = await FINDERS.get(event.source)?.(session, warn);
    return found && (await deliver(session, found, limit, postscript));
  } finally {
    try {
      storeSession(session);
    } catch (error) {
      warn(error);
    }
  }
}
