import type { Config } from "../config/load.ts";
import type { Warn } from "../contract/features.ts";
import type { Head } from "../git/head.ts";
import { fileInfo, modifiedAt } from "../system/read-files.ts";
import type { Derived } from "./derive.ts";
import { withEdits } from "./document/edits.ts";
import type { Handoff } from "./document/handoff.ts";
import { hasWork, lastWorkAt } from "./progress/progress.ts";
import { type Conversation, readConversation, storeCheckpoint } from "./store/conversation.ts";
import { handoffPath, readHandoff, writeHandoff } from "./store/handoff-files.ts";
import { noteActivity } from "./store/journal.ts";
import { withdrawOffer } from "./store/pickup.ts";
import { type Session, sessions } from "./store/session.ts";
import { isOpen } from "./store/terminal.ts";
import { uncommittedFiles } from "./uncommitted.ts";

export interface Saved {
  handoff: Handoff;
  /** Undefined when the file could not be written. */
  path?: string;
}

/** A transcript that was lost or cut gives less than was stored. A rewind goes back on purpose. */
function hasLostHistory(fresh: Handoff, stored: Handoff, { checkpoint }: Conversation): boolean {
  return (
    checkpoint.cursor.offset < Number(stored.header.bytes) &&
    Date.parse(fresh.header.updated) <= Date.parse(stored.header.updated)
  );
}

/** The moment that a handoff describes: Claude's last. What the user did after that is told as a change since. */
function lastSeen({ session, checkpoint: { progress } }: Conversation, isLate: boolean): { head: Head; atMs: number } {
  const { lastStop, head, transcript } = session;
  if (progress.turn === "finished" && lastStop?.workAt === lastWorkAt(progress)) return lastStop;
  return { head, atMs: (isLate && modifiedAt(transcript)) || Date.now() };
}

async function derive(conversation: Conversation, isLate: boolean): Promise<Derived> {
  const { session, checkpoint } = conversation;
  const { head, atMs } = lastSeen(conversation, isLate);
  // Imported late, because most other starts only read a file.
  const { deriveHandoff } = await import("./derive.ts");
  const derived = await deriveHandoff(
    { session: { ...session, head }, checkpoint },
    uncommittedFiles(session.worktree),
    atMs,
  );
  derived.handoff.isFresh = !isLate;
  derived.handoff.header.bytes = String(checkpoint.cursor.offset);
  return derived;
}

/**
 * Writes a conversation's handoff, keeping a person's edits. Undefined when it has no work to hand over.
 * A file that cannot be read or written is reported, and the handoff is returned all the same.
 */
export async function saveHandoff(conversation: Conversation, warn: Warn, isLate = false): Promise<Saved | undefined> {
  const { session, checkpoint } = conversation;
  const path = handoffPath(session.id);
  const derived = hasWork(checkpoint.progress) ? await derive(conversation, isLate) : undefined;
  let handoff = derived?.handoff;
  try {
    const stored = readHandoff(path);
    if (!handoff || (stored && hasLostHistory(handoff, stored, conversation)))
      return stored && { handoff: stored, path };
    if (stored) handoff = withEdits(handoff, stored);
    writeHandoff(path, handoff);
    withdrawOffer(session.worktree, derived?.takenUp ?? []);
    return { handoff, path };
  } catch (error) {
    warn(error);
    return handoff && { handoff };
  }
}

/** Saves a conversation that is ending, and marks it so. */
export async function endConversation(
  conversation: Conversation,
  reason: string,
  { handoff }: Config,
  warn: Warn,
): Promise<Saved | undefined> {
  const { session } = conversation;
  const saved = await saveHandoff(conversation, warn);
  try {
    if (conversation.hasNews) storeCheckpoint(conversation);
    // Marked only now: if this hook is killed first, the next start rebuilds the handoff as it does after a crash.
    sessions.write(session.id, { ...session, ended: reason, endedMs: Date.now() });
    noteActivity(session.id, session);
    if (saved && handoff.archive) await (await import("./archive.ts")).archive(session);
  } catch (error) {
    warn(error);
  }
  return saved;
}

function storedHandoff(id: string): Saved | undefined {
  const path = handoffPath(id);
  try {
    const handoff = readHandoff(path);
    return handoff && { handoff, path };
  } catch {
    // Saving reports it, and gives what the transcript holds.
    return undefined;
  }
}

/** The up-to-date handoff of any known session. If its SessionEnd never ran or was killed, this does that work. */
export async function handoffOf(session: Session, warn: Warn): Promise<Saved | undefined> {
  const stored = session.ended ? storedHandoff(session.id) : undefined;
  if (stored && Number(stored.handoff.header.bytes) === fileInfo(session.transcript)?.size) return stored;
  const conversation = readConversation(session);
  if (stored && !conversation.hasNews) return stored;
  const isRunning = !session.ended && (await isOpen(session.terminal));
  const saved = await saveHandoff(conversation, warn, !isRunning);
  if (isRunning || !saved?.path) return saved;
  session.ended ??= "crash";
  storeCheckpoint(conversation);
  sessions.write(session.id, { ...conversation.session, ended: session.ended });
  noteActivity(session.id, session);
  return saved;
}
