import type { BackgroundTask } from "../../contract/events.ts";
import { TITLES, textsOf } from "../document/handoff.ts";
import { fingerprintOf } from "../document/keys.ts";
import { NOTES_LENGTH } from "../progress/advance.ts";
import { keep, runningTasks } from "../progress/progress.ts";
import { saveHandoff } from "../save.ts";
import { type Conversation, storeConversation } from "../store/conversation.ts";
import { handoffPath, readHandoff } from "../store/handoff-files.ts";
import { splitNotes } from "./text.ts";

/** Saves the notes in a reply that the transcript does not hold. Throws unless they can be read back from the file. */
export async function saveAsideNotes(
  conversation: Conversation,
  reply: string,
  tasks?: BackgroundTask[],
): Promise<void> {
  const { session, checkpoint } = conversation;
  const { progress, cursor } = checkpoint;
  const text = keep(splitNotes(reply, true)?.notes ?? "", NOTES_LENGTH);
  if (!text) throw new Error("Claude wrote no notes.");
  const writtenMs = Date.now();
  session.asideNotes = { text, at: progress.clock, offset: cursor.offset, writtenMs };
  progress.notes = { text, at: progress.clock, writtenMs, onCommand: false };
  if (tasks) progress.background = runningTasks(tasks, progress.background);
  storeConversation(conversation);
  await saveHandoff(conversation, (error) => {
    throw error;
  });
  const path = handoffPath(session.id);
  const stored = textsOf(readHandoff(path)?.sections ?? [], "notes").map((item) => fingerprintOf(TITLES.notes, item));
  if (!stored.includes(fingerprintOf(TITLES.notes, text))) throw new Error(`${path} does not hold the notes.`);
}
