// Files that nobody misses: what programs write as they run, and what Claude made only to try something.
import { dirname, extname } from "../../deps/path.ts";
import { shortHash } from "../../text/hash.ts";
import { databaseOf, isInOutputFolder, isInScratchFolder, isPassing, isPrecious } from "../file-kinds.ts";
import { below, byPath, type Content, covers, type Entry, hasContent, isWithin } from "../snapshot.ts";
import { filesMadeIn } from "../store/edits.ts";
import type { FinishedCommand } from "../store/records.ts";

const siblingKey = (path: string): string => `${dirname(path)}/*${extname(path)}`;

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
    if (isPrecious(path)) return false;
    const outputOf = was.kind === "file" ? was.outputOf : undefined;
    if (outputOf?.commandHash === shortHash(command)) return true;
    if (standing === "changed") return false;
    if (isPassing(path)) return true;
    const isInOutput = isInOutputFolder(`${path}/`);
    if (standing === "untracked") return isInOutput && (outputOf !== undefined || isRebuilt(path));
    const isBuiltProgram = was.kind === "file" && outputOf !== undefined && (was.mode & 0o111) !== 0;
    return isInOutput || isInScratchFolder(path) || isBuiltProgram || intent.cleansBuild || isRebuilt(path);
  };
}

/** A file that this conversation made and that the command names, alone or as a folder of nothing else. */
export function scratchTest({ before, intent, session, root }: FinishedCommand): (was: Content) => boolean {
  if (intent.destroys.length === 0) return () => false;
  const made = filesMadeIn(session);
  const earlier = byPath(before.entries);
  const isMade = (entry: Entry) =>
    made.has(below(root, entry.path)) ||
    (entry.kind === "file" && entry.outputOf?.session === session && !isPrecious(entry.path));

  function isScratch(path: string): boolean {
    const entry = earlier.get(path);
    if (entry?.kind !== "folder") return entry !== undefined && isMade(entry);
    const holdsOnlyMade = () =>
      before.entries.every((inner) => !isWithin(path, inner.path) || !hasContent(inner) || isMade(inner));
    return path !== "" && entry.standing !== "unlisted" && holdsOnlyMade();
  }

  const scratch = new Set(intent.destroys.filter(isScratch));
  return ({ path }) => covers(scratch, path);
}
