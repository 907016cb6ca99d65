// Takes out of a command's account what other terminals, subagents, Claude's file tools and the formatter did while it ran.
import { isFormattedAs } from "../formatting.ts";
import { below, isWithinAny } from "../relative-paths.ts";
import { byPath, differingPaths, isSame, type SavedRepository, type Snapshot } from "../snapshot.ts";
import { finishedSince } from "../store/finished.ts";
import { namedBy, type OpenCommand, openCommands } from "../store/records.ts";
import { filesEditedSince } from "./authorship.ts";

const isSameState = (one: SavedRepository | undefined, other: SavedRepository | undefined): boolean =>
  one?.commit === other?.commit && one?.history.refsHash === other?.history.refsHash;

/**
 * Where another command has changed a path that this one had not touched, its result becomes this one's `before`.
 * A path that both may have changed keeps its `before`, and is `shared`.
 */
export function separateFromOthers(open: OpenCommand, after: Snapshot): { before: Snapshot; shared: string[] } {
  const own = new Set(namedBy(open.intent));
  const entries = byPath(open.before.entries);
  const repositories = byPath(open.before.repositories);
  const later = byPath(after.entries);
  const shared = new Set<string>();
  const changed = new Set(differingPaths(open.before, after));
  // Read first, so that a command that ends just now is in one list or the other.
  const running = openCommands().filter(({ id, root }) => id !== open.id && root === open.root);

  for (const other of finishedSince(open.root, open.startedMs + 1)) {
    if (other.id === open.id || other.isLoose) continue;
    const [theirBefore, theirAfter] = [byPath(other.before.entries), byPath(other.after.entries)];
    const notTheirs = new Set(other.shared);
    for (const path of differingPaths(other.before, other.after)) {
      const [ours, was, is] = [entries.get(path), theirBefore.get(path), theirAfter.get(path)];
      if (!is || !changed.has(path) || notTheirs.has(path) || (isWithinAny(own, path) && !other.undoes)) continue;
      if (isSame(ours, was) || (!ours && was?.standing === "unlisted")) entries.set(path, is);
      else if (isSame(is, later.get(path))) shared.add(path);
    }
    for (const is of other.after.repositories) {
      const was = other.before.repositories.find(({ path }) => path === is.path);
      const ours = repositories.get(is.path);
      const hasMoved =
        ours?.history.files.join() !== after.repositories.find(({ path }) => path === is.path)?.history.files.join();
      if (hasMoved && isSameState(ours, was)) repositories.set(is.path, is);
    }
  }

  for (const path of changed) {
    const is = later.get(path);
    if (is && isFormattedAs(below(open.root, path), entries.get(path), is)) entries.set(path, is);
  }

  const before = { entries: [...entries.values()], repositories: [...repositories.values()] };
  const edited = filesEditedSince(open.startedMs);

  const theirs = new Set(running.flatMap(({ intent }) => namedBy(intent)));
  for (const path of differingPaths(before, after)) {
    const is = later.get(path);
    // The file tools neither delete a file nor put it back as git has it.
    const isEdited = is?.kind === "file" && is.standing !== "unlisted" && edited.has(below(open.root, path));
    if (!isWithinAny(own, path) && (isEdited || isWithinAny(theirs, path))) shared.add(path);
  }
  return { before, shared: [...shared] };
}
