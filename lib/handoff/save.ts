import type { Warn } from "../contract/features.ts";
import { modifiedAt } from "../system/files.ts";
import { deriveHandoff, uncommittedFiles } from "./derive.ts";
import { withEdits } from "./document/edits.ts";
import type { Handoff } from "./document/handoff.ts";
import { hasWork } from "./progress/progress.ts";
import { type Conversation, checkpoints, readConversation, type Session, sessions } from "./store/conversation.ts";
import { handoffPath, readHandoff, writeHandoff } from "./store/handoff-files.ts";
import { noteActivity } from "./store/journal.ts";
import { isOpen } from "./store/terminal.ts";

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

/**
 * Writes a conversation's handoff, keeping a person's edits. Undefined when it has no work to hand over.
 * A file that cannot be read or written is reported, and the handoff is returned all the same.
 */
export async function saveHandoff(conversation: Conversation, warn: Warn, isLate = false): Promise<Saved | undefined> {
  const { session, checkpoint } = conversation;
  const path = handoffPath(session.id);
  let handoff: Handoff | undefined;
  if (hasWork(checkpoint.progress)) {
    // Saved after the conversation's end, it describes the moment of the last write to the transcript.
    const savedAt = (isLate && modifiedAt(session.transcript)) || Date.now();
    handoff = deriveHandoff(conversation, await uncommittedFiles(session.worktree), savedAt);
    handoff.header.bytes = String(checkpoint.cursor.offset);
  }
  try {
    const stored = readHandoff(path);
    if (!handoff || (stored && hasLostHistory(handoff, stored, conversation)))
      return stored && { handoff: stored, path };
    if (stored) handoff = withEdits(handoff, stored);
    writeHandoff(path, handoff);
    return { handoff, path };
  } catch (error) {
    warn(error);
    return handoff && { handoff };
  }
}

/** The up-to-date handoff of any known session. If its SessionEnd never ran or was killed, this does that work. */
export async function handoffOf(session: Session, warn: Warn): Promise<Saved | undefined> {
  const conversation = readConversation(session);
  const path = handoffPath(session.id);
  if (session.ended && !conversation.hasNews) {
    try {
      const handoff = readHandoff(path);
      if (handoff) return { handoff, path };
    } catch {
      // Saving reports it, and gives what the transcript holds.
    }
  }
  const isRunning = !session.ended && (await isOpen(session.terminal));
  const saved = await saveHandoff(conversation, warn, !isRunning);
  if (isRunning || !saved?.path) return saved;
  session.ended ??= "crash";
  checkpoints.write(session.id, conversation.checkpoint);
  sessions.write(session.id, { ...conversation.session, ended: session.ended });
  noteActivity(session.id, session);
  return saved;
}
