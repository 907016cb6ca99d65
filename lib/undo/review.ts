// Takes the snapshot after a command, and puts the result on record.
import { accountFor, putOnRecord } from "./account.ts";
import { TICK_MS } from "./file-times.ts";
import { recordNewFiles } from "./new-files.ts";
import { below, parentsOf, seenFrom } from "./relative-paths.ts";
import { FileSaver, look } from "./save/file-saver.ts";
import type { EarlyStatus } from "./save/status.ts";
import { readLatest, saveLatest, takeSnapshot } from "./save/take-snapshot.ts";
import { byPath, repositoryOf } from "./snapshot.ts";
import { usingStore } from "./store/exclusion.ts";
import type { Limits } from "./store/layout.ts";
import { type FinishedCommand, isUnfinished, namedBy, type OpenCommand } from "./store/records.ts";
import { countAdded } from "./store/tally.ts";
import { notedMode } from "./tracked-modes.ts";

/** Those of the committed files, and of their folders, whose mode is not the one that was noted. */
function withOtherMode({ root, before }: OpenCommand, files: string[]): { path: string; changedMs: number }[] {
  const listed = byPath(before.entries);
  return [...new Set(files.flatMap((path) => [path, ...parentsOf(path)]))].flatMap((path) => {
    const repository = repositoryOf(before, path);
    const info = listed.has(path) ? undefined : look(below(root, path));
    if (!repository || !info || "kind" in info || info.isSymlink) return [];
    const noted = notedMode(repository, seenFrom(repository.path, path), (info.mode & 0o100) !== 0);
    return info.mode === noted ? [] : { path, changedMs: info.changedMs };
  });
}

interface Circumstances {
  isLoose: boolean;
  /** As `touchedBy` gives them. */
  touched?: string[];
  status?: EarlyStatus;
}

/** Undefined when the command changed nothing. Run it inside `usingStore`. */
export async function review(
  open: OpenCommand,
  { isLoose, touched, status }: Circumstances,
  saver: FileSaver,
): Promise<FinishedCommand | undefined> {
  const { root, before, intent, startedMs } = open;
  const otherModes = withOtherMode(open, touched ?? []);
  const earlier = readLatest(root);
  const paths = before.entries.map(({ path }) => path);
  const wanted = { named: namedBy(intent), paths, status, needsSurvey: otherModes.length > 0 };
  const latest = await takeSnapshot(root, wanted, earlier, saver);
  await recordNewFiles(root, latest.snapshot);

  const chmodded = otherModes.filter(({ changedMs }) => changedMs >= startedMs - TICK_MS).map(({ path }) => path);
  const finished = await accountFor(open, { after: latest.snapshot, endedMs: Date.now(), isLoose, chmodded });
  // Where `baton undo` looks at a running command, that command's own hook may have finished it meanwhile.
  if (finished && isUnfinished(open)) putOnRecord(finished, open.told);
  saveLatest(latest, earlier);
  countAdded(saver.content.addedBytes);
  return finished;
}

export function reviewInTime(
  open: OpenCommand,
  circumstances: Circumstances,
  limits: Limits,
  deadlineMs: number,
): Promise<FinishedCommand | undefined> {
  return usingStore(() => review(open, circumstances, new FileSaver(limits, deadlineMs)));
}
