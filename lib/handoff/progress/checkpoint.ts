import { addSecretsOfProject } from "../../secrets/machine.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { asString } from "../../text/json.ts";
import type { Entry } from "../../transcript/entry.ts";
import { type Cursor, followTranscript, startOfTranscript } from "../../transcript/follow.ts";
import { subagentTranscripts } from "../../transcript/locate.ts";
import { isRewound } from "../../transcript/rewinds.ts";
import { advance } from "./advance.ts";
import { type Moment, noProgress, type Progress } from "./progress.ts";
import { seal } from "./seal.ts";
import { noteEdit } from "./tools.ts";

/** A conversation's progress, and how much of its transcripts that covers. */
export interface Checkpoint {
  cursor: Cursor;
  progress: Progress;
  subagents: Record<string, Subagent>;
}

type Subagent = { cursor: Cursor } & Pick<Progress, "calls" | "files"> & Partial<Pick<Progress, "runs" | "commits">>;

export const noCheckpoint = (): Checkpoint => ({ cursor: startOfTranscript(), progress: noProgress(), subagents: {} });

/** Only near the end of a transcript is it worth parsing what reads and searches showed. */
const RECENT_BYTES = 2_000_000;

let lastFolder = "";

/** A start reads turns that ran in other folders than its own, whose secrets must be redacted all the same. */
function learnSecretsOf(folder: string): void {
  if (folder && folder !== lastFolder && folder !== unlessUnreadable(() => runtime.cwd())) addSecretsOfProject(folder);
  lastFolder = folder;
}

function follow(
  path: string,
  cursor: Cursor,
  known: Progress,
  isSubagent: boolean,
): { cursor: Cursor; progress: Progress } {
  let progress = known;
  let sealedUntil = known.clock;
  let readUpTo = cursor.offset;
  const recentFrom = (runtime.stat(path)?.size ?? 0) - RECENT_BYTES;
  const next = followTranscript(path, cursor, {
    read(entries, record, offset) {
      readUpTo = offset;
      const isSide = isSubagent || record.isSidechain === true;
      if (!isSide) progress.timestamp = asString(record.timestamp) || progress.timestamp;
      if (!isSide && entries.length > 0) learnSecretsOf(asString(record.cwd));
      if (isSubagent) progress.cwd = asString(record.cwd) || progress.cwd;
      for (const entry of entries) advance(progress, entry, offset, isSide);
      if (isSide) return;
      // Only now: a result is recorded with the folder that its command ended in.
      progress.cwd = asString(record.cwd) || progress.cwd;
      progress.branch = asString(record.gitBranch) || progress.branch;
      progress.firstCwd ||= progress.cwd;
    },
    restart() {
      // Launches on the rewound branch are remembered, so that those subagents' edits can be left out.
      progress = { ...noProgress(), agents: progress.agents, isDelegated: progress.isDelegated };
      sealedUntil = 0;
    },
    wantsResults() {
      if (!isSubagent && readUpTo >= recentFrom) return true;
      for (const _ in progress.calls) return true;
      return false;
    },
  });
  seal(progress, sealedUntil);
  return { cursor: next, progress };
}

/** Reads what the conversation and its subagents have added since the checkpoint. */
export function catchUp(checkpoint: Checkpoint, transcript: string): void {
  Object.assign(checkpoint, follow(transcript, checkpoint.cursor, checkpoint.progress, false));
  for (const [id, path] of subagentTranscripts(transcript)) {
    const { cursor, ...known } = checkpoint.subagents[id] ?? { cursor: startOfTranscript() };
    if (runtime.stat(path)?.size === cursor.offset) continue;
    const next = follow(path, cursor, { ...noProgress(), ...known, isDelegated: true }, true);
    const { calls, files, runs, commits } = next.progress;
    checkpoint.subagents[id] = { cursor: next.cursor, calls, files, runs, commits };
  }
}

/** Applies what a payload tells, which the transcript may not hold yet. Reading it there later changes nothing. */
export function anticipate({ progress, cursor }: Checkpoint, entry: Entry): void {
  const since = progress.clock;
  advance(progress, entry, cursor.offset);
  seal(progress, since);
}

/** Those that were not rewound, each with the moment of its launch. */
function standingSubagents({ progress, subagents, cursor }: Checkpoint): (Subagent & { at: Moment })[] {
  return Object.entries(subagents).flatMap(([id, subagent]) => {
    const launch = progress.agents[id];
    return launch && isRewound(cursor.branches, launch.offset) ? [] : { ...subagent, at: launch?.at ?? progress.clock };
  });
}

/** Every edited file, subagents' too, with the moment of its last edit. Oldest first. */
export function editedFiles(checkpoint: Checkpoint): [path: string, at: number][] {
  const files = { ...checkpoint.progress.files };
  for (const { at, files: own } of standingSubagents(checkpoint))
    for (const path of Object.keys(own)) noteEdit(files, path, Math.max(at, files[path] ?? 0));
  return Object.entries(files).sort((a, b) => a[1] - b[1]);
}

/** Subagents' too. Oldest first. */
export function commitsMade(checkpoint: Checkpoint): Progress["commits"] {
  const { pushedAt = 0 } = checkpoint.progress;
  const delegated = standingSubagents(checkpoint).flatMap(({ commits = [], at }) =>
    commits.map((commit) => ({ ...commit, at, isPushed: commit.isPushed || at < pushedAt })),
  );
  return [...checkpoint.progress.commits, ...delegated].sort((a, b) => a.at - b.at);
}
