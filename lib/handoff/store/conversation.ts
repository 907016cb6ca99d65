import { stateRecords } from "../../system/state-records.ts";
import { removeFile } from "../../system/write-files.ts";
import { findTranscript } from "../../transcript/locate.ts";
import { isRewound } from "../../transcript/rewinds.ts";
import { type Checkpoint, catchUp, noCheckpoint } from "../progress/checkpoint.ts";
import { type Session, storeSession } from "./session.ts";

export interface Conversation {
  session: Session;
  checkpoint: Checkpoint;
  /** Whether the transcript held anything that the stored checkpoint did not. */
  hasNews: boolean;
}

/** Raise the version whenever `Checkpoint` or its meaning changes: it is then rebuilt from the transcript. */
export const checkpoints = stateRecords<Checkpoint>("checkpoints", 7);

/** A session with its checkpoint brought up to the end of the transcript. Nothing is written. */
export function readConversation(session: Session): Conversation {
  const checkpoint = checkpoints.read(session.id) ?? noCheckpoint();
  const transcript = findTranscript(session.transcript);
  const { clock } = checkpoint.progress;
  catchUp(checkpoint, transcript);
  const aside = session.asideNotes;
  if (aside && !isRewound(checkpoint.cursor.branches, aside.offset - 1))
    checkpoint.progress.notes = { text: aside.text, at: aside.at, writtenMs: aside.writtenMs ?? 0, onCommand: false };
  return { session: { ...session, transcript }, checkpoint, hasNews: checkpoint.progress.clock !== clock };
}

export function storeCheckpoint({ session, checkpoint }: Conversation): void {
  // Replacing a file makes ext4 start writing it to disk, which a checkpoint is not worth: it can be rebuilt.
  removeFile(checkpoints.path(session.id));
  checkpoints.write(session.id, checkpoint);
}

export function storeConversation(conversation: Conversation): void {
  storeSession(conversation.session);
  storeCheckpoint(conversation);
}
