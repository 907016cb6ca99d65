// Compares a project with the snapshot before a command, and puts the result on record.
import { shortHash } from "../text/hash.ts";
import { databaseOf } from "./file-kinds.ts";
import type { FileSaver } from "./save/file-saver.ts";
import { readLatest, saveLatest, takeSnapshot } from "./save/take-snapshot.ts";
import { below, byPath, contentKey, covers, differingPaths, type Snapshot } from "./snapshot.ts";
import { diskBytes } from "./store/content.ts";
import { noteEdits } from "./store/edits.ts";
import {
  type FinishedCommand,
  lossesIn,
  namedBy,
  type OpenCommand,
  recordText,
  saveFinished,
  saveLoss,
} from "./store/records.ts";
import { countAdded } from "./store/tally.ts";
import { separateFromOthers } from "./tell/attribution.ts";
import { findLosses } from "./tell/losses.ts";

const repositoriesKey = ({ repositories }: Snapshot, withHistory: boolean): string =>
  JSON.stringify(
    repositories.map(({ path, commit, isListed, history }) => [path, commit, isListed, withHistory && history]),
  );

/** Remembers which new files are Claude's own and which are a program's output. A renamed file is neither. */
function noteAuthors(
  { before, after, intent, session, command, root, shared }: FinishedCommand,
  changed: string[],
): void {
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const moved = new Set(changed.map((path) => earlier.get(path)).map((was) => was && "size" in was && contentKey(was)));
  const named = new Set(namedBy(intent));
  const outputOf = { session, commandHash: shortHash(command) };
  const made: string[] = [];
  for (const path of changed) {
    const [was, is] = [earlier.get(path), later.get(path)];
    if (is?.kind !== "file" || moved.has(contentKey(is)) || shared.includes(path)) continue;
    if (covers(named, path)) {
      if (was?.kind === "absent" && intent.movesTo.length === 0) made.push(below(root, path));
    } else if (!was || was.kind === "absent" || (was.kind === "file" && was.outputOf)) is.outputOf = outputOf;
  }
  noteEdits(
    session,
    made.map((path) => ({ path, isNew: true })),
  );
}

/** While the commits are the same, an entry that did not change says nothing about the command. */
function trimmed(command: FinishedCommand, changed: string[]): FinishedCommand {
  const { before, after } = command;
  if (repositoriesKey(before, false) !== repositoriesKey(after, false)) return command;
  const wanted = new Set(changed.map(databaseOf));
  const trim = ({ entries, repositories }: Snapshot): Snapshot => ({
    entries: entries.filter(({ path, kind }) => wanted.has(databaseOf(path)) || (kind !== "file" && kind !== "link")),
    repositories,
  });
  return { ...command, before: trim(before), after: trim(after) };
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
  if (finished) {
    saveFinished(finished);
    const stillOpen = new Set(
      open.told.length > 0
        ? lossesIn(root)
            .find((loss) => loss.id === id)
            ?.lost.map(({ path }) => path)
        : [],
    );
    saveLoss({
      ...finished,
      lost: finished.lost.filter(({ path }) => stillOpen.has(path) || !open.told.includes(path)),
    });
  }
  saveLatest(latest, earlier);
  countAdded(saver.content.addedBytes + (finished ? diskBytes(recordText(finished).length) : 0));
  return finished;
}
