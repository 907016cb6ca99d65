import { basename, join } from "../deps/path.ts";
import { headOf } from "../git/head.ts";
import { uncommittedChanges } from "../git/run.ts";
import { redact } from "../secrets/redact.ts";
import { exists, modifiedAt } from "../system/files.ts";
import { oneLine } from "../text/shorten.ts";
import { composeSections } from "./document/compose.ts";
import { type Handoff, type Header, keysOf } from "./document/handoff.ts";
import { inheritedBy } from "./legacies.ts";
import { type Checkpoint, catchUp, noCheckpoint } from "./progress/checkpoint.ts";
import { hasWork } from "./progress/progress.ts";
import type { Session } from "./store/conversation.ts";
import { placeOf } from "./store/workplace.ts";

/** Under a plugin install, all of SessionEnd gets 1.5 seconds. */
const GIT_TIMEOUT_MS = 1000;
const MOST_UNCOMMITTED = 100;

interface Source {
  session: Omit<Session, "terminal" | "isUnattended">;
  checkpoint: Checkpoint;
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
  const { id, project, worktree, transcript, head, summary } = session;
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
  const sections = composeSections({ checkpoint, worktree, inherited: inheritedBy(session), summary, uncommitted });
  return { header, sections, generated: keysOf(sections) };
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
