import { harmfulCommands } from "../contract/harmful-commands.ts";
import { basename } from "../deps/path.ts";
import { headOf } from "../git/head.ts";
import { exists, modifiedAt } from "../system/read-files.ts";
import { composeSections } from "./compose/sections.ts";
import type { Handoff, Header } from "./document/handoff.ts";
import type { Item } from "./document/item.ts";
import { type Checkpoint, catchUp, noCheckpoint } from "./progress/checkpoint.ts";
import { hasWork } from "./progress/progress.ts";
import { readRuns } from "./shell/read-runs.ts";
import type { Session } from "./store/session.ts";
import { placeOf } from "./store/workplace.ts";
import { inheritedBy } from "./task/inheritance.ts";
import { uncommittedFiles } from "./uncommitted.ts";

interface Source {
  session: Omit<Session, "terminal" | "isUnattended">;
  checkpoint: Checkpoint;
}

export interface Derived {
  handoff: Handoff;
  /** The conversations whose work this one has surely taken up. */
  takenUp: string[];
}

/** The handoff that a conversation gives as it stands, with no edits. `savedAt` is the moment that it describes. */
export async function deriveHandoff(
  { session, checkpoint }: Source,
  uncommitted: Promise<Item[] | undefined> | undefined,
  savedAt: number,
): Promise<Derived> {
  const { id, project, worktree, transcript, head, summary } = session;
  const { timestamp, turn } = checkpoint.progress;
  const [updated = "", saved = ""] = [Date.parse(timestamp) || savedAt, savedAt].map((time) =>
    new Date(time).toISOString(),
  );
  await readRuns(checkpoint, worktree);
  const inherited = inheritedBy(session, checkpoint.progress.startedWith);
  // A rewind sets the clock back, and leaves the files as they were tested.
  const gate = session.gate && {
    ...session.gate.run,
    endedMs: session.gate.atMs,
    at: Math.min(session.gate.run.at, checkpoint.progress.clock),
  };
  const harmful = harmfulCommands(id);
  const { sections, ids, takenUp } = await composeSections({
    checkpoint,
    worktree,
    inherited,
    gate,
    harmful,
    summary,
    uncommitted,
  });
  const header: Header = {
    id,
    updated,
    saved,
    turn,
    continues: ids.join(" ") || undefined,
    project,
    worktree,
    branch: head.branch,
    head: head.commit,
    transcript,
  };
  return { handoff: { header, sections, removed: [] }, takenUp };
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
  const head = exists(place.worktree) ? await headOf(place.worktree) : { branch: progress.branch };
  const session = { id: basename(transcript, ".jsonl"), transcript, ...place, head };
  return (await deriveHandoff({ session, checkpoint }, uncommittedFiles(place.worktree), savedAt)).handoff;
}
