// Compares a project with the snapshot before a command, and puts the result on record.

import { databaseOf } from "./file-kinds.ts";
import type { FileSaver } from "./save/file-saver.ts";
import { readLatest, saveLatest, takeSnapshot } from "./save/take-snapshot.ts";
import { covers, differingPaths, parentsOf, type Snapshot } from "./snapshot.ts";
import { diskBytes } from "./store/content.ts";
import {
  type FinishedCommand,
  isOpen,
  lossesIn,
  namedBy,
  type OpenCommand,
  recordText,
  saveFinished,
  saveLoss,
} from "./store/records.ts";
import { countAdded } from "./store/tally.ts";
import { separateFromOthers } from "./tell/attribution.ts";
import { noteAuthors } from "./tell/disposable.ts";
import { findLosses } from "./tell/losses.ts";

const repositoriesKey = ({ repositories }: Snapshot, withHistory: boolean): string =>
  JSON.stringify(
    repositories.map(({ path, commit, isListed, history }) => [path, commit, isListed, withHistory && history]),
  );

/** While the commits are the same, an entry that did not change says nothing about the command. */
function trimmed(command: FinishedCommand, changed: string[]): FinishedCommand {
  const { before, after } = command;
  if (repositoriesKey(before, false) !== repositoriesKey(after, false)) return command;
  const wanted = new Set(changed.flatMap((path) => [databaseOf(path), ...parentsOf(path)]));
  const tops = new Set(changed);
  const trim = ({ entries, repositories }: Snapshot): Snapshot => ({
    entries: entries.filter(
      ({ path, kind }) => wanted.has(databaseOf(path)) || covers(tops, path) || kind === "unsaved",
    ),
    repositories,
  });
  return { ...command, before: trim(before), after: trim(after) };
}

/** A path that has had its notice, and has been undone since, is not opened again. */
function putOnRecord(command: FinishedCommand, told: string[]): void {
  const earlier = told.length > 0 ? lossesIn(command.root).find(({ id }) => id === command.id) : undefined;
  const isUndone = (path: string) => told.includes(path) && !earlier?.lost.some((lost) => lost.path === path);
  saveFinished(command);
  saveLoss({ ...command, lost: command.lost.filter(({ path }) => !isUndone(path)) });
}

/** Undefined when the command changed nothing. Run it inside `usingStore`. */
export async function review(
  open: OpenCommand,
  isLoose: boolean,
  saver: FileSaver,
): Promise<FinishedCommand | undefined> {
  const { id, root, session, command, startedMs, intent, undoes } = open;
  const earlier = readLatest(root);
  const paths = open.before.entries.map(({ path }) => path);
  const latest = await takeSnapshot(root, { named: namedBy(intent), paths }, earlier, saver);
  const after = latest.snapshot;
  const differs = (before: Snapshot, changed: string[]) =>
    changed.length > 0 || repositoriesKey(before, true) !== repositoriesKey(after, true);

  let finished: FinishedCommand | undefined;
  if (differs(open.before, differingPaths(open.before, after))) {
    const { before, shared } = separateFromOthers(open, after);
    const changed = differingPaths(before, after);
    const facts = { id, root, session, command, startedMs, intent, undoes, endedMs: Date.now(), isLoose };
    const whole: FinishedCommand = { ...facts, before, after, shared, lost: [] };
    if (!undoes) whole.lost = await findLosses(whole, changed);
    if (!undoes && !isLoose) noteAuthors(whole, changed);
    // A record from an earlier look is replaced even if nothing is left of it.
    if (isLoose || differs(before, changed)) finished = trimmed(whole, changed);
  }
  // Where `baton undo` looks at a running command, that command's own hook may have finished it meanwhile.
  if (finished && isOpen(open)) putOnRecord(finished, open.told);
  saveLatest(latest, earlier);
  countAdded(saver.content.addedBytes + (finished ? diskBytes(recordText(finished).length) : 0));
  return finished;
}
