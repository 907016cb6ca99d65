import type { Warn } from "../contract/features.ts";
import { basename, join } from "../deps/path.ts";
import { headOf } from "../git/repository.ts";
import { uncommittedChanges } from "../git/run.ts";
import { redact } from "../secrets/redact.ts";
import { exists, modifiedAt } from "../system/files.ts";
import { oneLine } from "../text/shorten.ts";
import { composeSections } from "./document/compose.ts";
import { withEdits } from "./document/edits.ts";
import { type Handoff, type Header, keysOf } from "./document/handoff.ts";
import { type Checkpoint, catchUp, noCheckpoint } from "./progress/checkpoint.ts";
import { hasWork } from "./progress/progress.ts";
import { type Conversation, checkpoints, readConversation, type Session, sessions } from "./store/conversation.ts";
import { handoffPath, readHandoff, writeHandoff } from "./store/files.ts";
import { noteActivity } from "./store/journal.ts";
import { placeOf } from "./store/place.ts";
import { isOpen } from "./store/terminal.ts";

/** Under a plugin install, all of SessionEnd gets 1.5 seconds. */
const GIT_TIMEOUT_MS = 1000;
const MOST_UNCOMMITTED = 100;

interface Source {
  session: Omit<Session, "terminal" | "isUnattended" | "seenAt">;
  checkpoint: Checkpoint;
}

export interface Saved {
  handoff: Handoff;
  /** Undefined when the file could not be written. */
  path?: string;
}

export async function uncommittedFiles(worktree: string): Promise<string[]> {
  const changes = exists(join(worktree, ".git"))
    ? ((await uncommittedChanges(worktree, [], GIT_TIMEOUT_MS)) ?? [])
    : [];
  const listed = changes.slice(0, MOST_UNCOMMITTED).map(({ status, path }) => `${status.trim()} ${oneLine(path)}`);
  const rest = changes.length - listed.length;
  return listed.length > 0 ? redact([...listed, ...(rest > 0 ? [`and ${rest} more`] : [])].join("\n")).split("\n") : [];
}

/** The handoff that a conversation gives as it stands, with no edits. `savedAt` is the moment that it describes. */
export function deriveHandoff({ session, checkpoint }: Source, uncommitted: string[], savedAt: number): Handoff {
  const { id, project, worktree, transcript, head, inherited, summary } = session;
  const { timestamp, turn } = checkpoint.progress;
  const [updated = "", saved = ""] = [Date.parse(timestamp) || savedAt, savedAt].map((time) =>
    new Date(time).toISOString(),
  );
  const header: Header = {
    id,
    updated,
    saved,
    turn,
    project,
    worktree,
    branch: head.branch,
    head: head.commit,
    transcript,
  };
  const sections = composeSections({ checkpoint, worktree, inherited, summary, uncommitted });
  return { header, sections, generated: keysOf(sections) };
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

/** The handoff of a transcript that Baton has never seen. */
export async function handoffFromTranscript(transcript: string): Promise<Handoff> {
  const savedAt = modifiedAt(transcript);
  if (savedAt === undefined) throw new Error(`There is no transcript ${transcript}.`);
  const checkpoint = noCheckpoint();
  catchUp(checkpoint, transcript);
  const { progress } = checkpoint;
  if (!hasWork(progress)) throw new Error(`${transcript} holds no conversation to hand over.`);
  const place = placeOf(progress.cwd || "/", progress.firstCwd || "/");
  const session = { id: basename(transcript, ".jsonl"), transcript, ...place, head: await headOf(place.worktree) };
  return deriveHandoff({ session, checkpoint }, await uncommittedFiles(place.worktree), savedAt);
}
