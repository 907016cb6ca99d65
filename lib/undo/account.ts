// What a command did, from the snapshots before and after it.

import { noteHarmful } from "../contract/harmful-commands.ts";
import { neverRan } from "../transcript/refusal.ts";
import { databaseOf } from "./file-kinds.ts";
import { isWithinAny, parentsOf } from "./relative-paths.ts";
import { differingPaths, type Snapshot } from "./snapshot.ts";
import { diskBytes } from "./store/content.ts";
import { lossesIn, saveFinished, saveLoss } from "./store/finished.ts";
import { type FinishedCommand, namedBy, type OpenCommand, recordText } from "./store/records.ts";
import { countAdded } from "./store/tally.ts";
import { separateFromOthers } from "./tell/attribution.ts";
import { noteAuthors } from "./tell/disposable.ts";
import { gitStateOf } from "./tell/in-git.ts";
import { findLosses } from "./tell/losses.ts";
import { markMeant } from "./tell/meant.ts";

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
      ({ path, kind }) => wanted.has(databaseOf(path)) || isWithinAny(tops, path) || kind === "unsaved",
    ),
    repositories,
  });
  return { ...command, before: trim(before), after: trim(after) };
}

/** A path that has had its notice, and has been undone since, is not opened again. */
export function putOnRecord(command: FinishedCommand, told: string[]): void {
  const earlier = told.length > 0 ? lossesIn(command.root).find(({ id }) => id === command.id) : undefined;
  const isUndone = (path: string) => told.includes(path) && !earlier?.lost.some((lost) => lost.path === path);
  saveFinished(command);
  countAdded(diskBytes(recordText(command).length));
  const didHarm = !command.isLoose && command.lost.some(({ isMeant }) => !isMeant);
  if (didHarm) noteHarmful(command.session, command.command, command.isDoubtful);
  saveLoss({ ...command, lost: command.lost.filter(({ path }) => !isUndone(path)) });
}

type End = Pick<FinishedCommand, "after" | "endedMs" | "isLoose" | "chmodded">;

/** The user may have done the job by hand while the client's question was open. */
const wasRefused = async ({ transcript, toolUseId, agent }: OpenCommand): Promise<boolean> =>
  Boolean(transcript && toolUseId && (await neverRan(transcript, toolUseId, agent)));

/** Time enough for the user to save or delete a file. */
const SLOW_MS = 3000;

/** Whether the command was slow, and its text names none of the losses. */
function mayBeUsersDoing({ lost, intent, startedMs, endedMs }: FinishedCommand): boolean {
  if (lost.length === 0 || endedMs - startedMs < SLOW_MS || intent.discards) return false;
  const named = new Set(namedBy(intent));
  return !lost.some(({ path }) => isWithinAny(named, path));
}

/** A save in an editor gives files new content, and leaves git alone. */
const looksLikeSave = ({ lost, before, after }: FinishedCommand): boolean =>
  lost.every(({ how }) => how === "discarded" || how === "overwritten") &&
  before.repositories.map(gitStateOf).join() === after.repositories.map(gitStateOf).join();

/** Undefined when the command changed nothing. */
export async function accountFor(open: OpenCommand, end: End): Promise<FinishedCommand | undefined> {
  const { id, root, project, session, command, startedMs, intent, undoes } = open;
  const { after, isLoose, chmodded = [] } = end;
  const differs = (before: Snapshot, changed: string[]) =>
    changed.length + chmodded.length > 0 || repositoriesKey(before, true) !== repositoriesKey(after, true);
  if (!differs(open.before, differingPaths(open.before, after))) return undefined;

  const { before, shared } = separateFromOthers(open, after);
  const changed = differingPaths(before, after);
  const facts = { id, root, project, session, command, startedMs, intent, undoes };
  const whole: FinishedCommand = { ...facts, ...end, before, shared, lost: [] };
  if (!undoes) whole.lost = markMeant(open, { ...whole, lost: await findLosses(whole, changed) });
  if (whole.lost.length > 0 && (await wasRefused(open))) return undefined;
  if (!undoes && !isLoose) noteAuthors(whole, changed);
  whole.isDoubtful = mayBeUsersDoing(whole);
  whole.isLoose ||= whole.isDoubtful && looksLikeSave(whole);
  // A record from an earlier look is replaced even if nothing is left of it.
  return isLoose || differs(before, changed) ? trimmed(whole, changed) : undefined;
}
