// Files that nobody misses: what programs write as they run, and what Claude made only to try something.
import { dirname, extname } from "../../deps/path.ts";
import { shortHash } from "../../text/hash.ts";
import { databaseOf, isInOutputFolder, isInScratchFolder, isPassing, isPrecious } from "../file-kinds.ts";
import { below, byPath, type Content, contentKey, covers, type Entry, hasContent, isWithin } from "../snapshot.ts";
import { filesMadeIn, noteEdits } from "../store/edits.ts";
import { type FinishedCommand, namedBy } from "../store/records.ts";

const siblingKey = (path: string): string => `${dirname(path)}/*${extname(path)}`;

/** Remembers which new files are Claude's own and which are a program's output. A renamed file is neither. */
export function noteAuthors(finished: FinishedCommand, changed: string[]): void {
  const { before, after, intent, session, command, root } = finished;
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const moved = new Set(
    changed
      .map((path) => earlier.get(path))
      .filter(hasContent)
      .map(contentKey),
  );
  const [named, shared] = [new Set(namedBy(intent)), new Set(finished.shared)];
  const outputOf = { session, commandHash: shortHash(command) };
  const hasMoves = intent.movesTo.length > 0;
  const clones = hasMoves ? [] : after.repositories.filter(({ path }) => !byPath(before.repositories).has(path));
  const made = clones.map(({ path }) => below(path, ".git"));
  for (const path of changed) {
    const [was, is] = [earlier.get(path), later.get(path)];
    if (is?.kind !== "file" || moved.has(contentKey(is)) || shared.has(path)) continue;
    const isNew = !was || was.kind === "absent";
    if (covers(named, path)) {
      if (isNew && !hasMoves) made.push(path);
    } else if (isNew || (was.kind === "file" && was.outputOf)) is.outputOf = outputOf;
  }
  const edits = made.map((path) => ({ path: below(root, path), isNew: true }));
  noteEdits(session, edits);
}

export function byproductTest({ before, after, intent, command }: FinishedCommand): (was: Content) => boolean {
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const named = new Set(intent.destroys);
  const created = after.entries.filter((entry) => hasContent(entry) && !earlier.has(entry.path));
  const createdKinds = new Set(created.map(({ path }) => siblingKey(path)));

  /** Written anew, or replaced by one of its kind, as a bundle is whose name holds a hash. */
  function isRebuilt(path: string): boolean {
    const is = later.get(path);
    return !covers(named, path) && (hasContent(is) ? is.size > 0 : createdKinds.has(siblingKey(path)));
  }

  return (was) => {
    const { path, standing } = was;
    // SQLite folds its side files into the database.
    if (databaseOf(path) !== path) return !(path.endsWith("-wal") && named.has(path));

    const outputOf = was.kind === "file" ? was.outputOf : undefined;
    if (outputOf?.commandHash === shortHash(command)) return true;
    if (standing === "changed" || isPrecious(path)) return false;
    if (isPassing(path)) return true;
    const isInOutput = isInOutputFolder(`${path}/`);
    if (standing === "untracked") return isInOutput && (outputOf !== undefined || isRebuilt(path));
    const isBuiltProgram = was.kind === "file" && outputOf !== undefined && (was.mode & 0o111) !== 0;
    return isInOutput || isInScratchFolder(path) || isBuiltProgram || intent.cleansBuild || isRebuilt(path);
  };
}

/** Whether a path was made in this conversation and is named by the command, alone or as a folder of nothing else. */
export function scratchTest({ before, intent, session, root }: FinishedCommand): (path: string) => boolean {
  if (intent.destroys.length === 0) return () => false;
  const made = filesMadeIn(session);
  const earlier = byPath(before.entries);
  const wasMade = (path: string) => made.has(below(root, path));

  function isOwn(entry: Entry): boolean {
    if (entry.standing === "changed" || isPrecious(entry.path)) return false;
    return wasMade(entry.path) || (entry.kind === "file" && entry.outputOf?.session === session);
  }

  function isScratch(path: string): boolean {
    const entry = earlier.get(path);
    if (entry?.kind !== "folder") return entry !== undefined && isOwn(entry);
    const isTracked = entry.standing === "unlisted" && !wasMade(below(path, ".git"));
    if (path === "" || isTracked) return false;
    const files = before.entries.filter((inner) => isWithin(path, inner.path) && hasContent(inner));
    const repositories = before.repositories.filter((inner) => isWithin(path, inner.path));
    return files.every(isOwn) && repositories.every((inner) => wasMade(below(inner.path, ".git")));
  }

  const scratch = new Set(intent.destroys.filter(isScratch));
  return (path) => covers(scratch, path);
}
