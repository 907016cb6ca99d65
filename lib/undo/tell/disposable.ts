// Files that nobody misses: what programs write as they run, and what Claude made only to try something.
import { dirname, extname } from "../../deps/path.ts";
import { indexEntries, LIST_INDEX } from "../../git/index-listing.ts";
import { shortHash } from "../../text/hash.ts";
import {
  databaseOf,
  isBundled,
  isCompiled,
  isDatabase,
  isInOutputFolder,
  isInScratchFolder,
  isLeftover,
  isPrecious,
  looksLikeWork,
  mayBeKeptByHand,
} from "../file-kinds.ts";
import { below, isWithin, isWithinAny, seenFrom } from "../relative-paths.ts";
import { byPath, type Content, contentKey, type Entry, hasContent, repositoryOf } from "../snapshot.ts";
import { type Edit, noteEdits } from "../store/edits.ts";
import { type FinishedCommand, namedBy } from "../store/records.ts";
import { gitWithSavedIndex } from "../store/saved-index.ts";
import { authorshipIn, versionsBehind } from "./authorship.ts";

const siblingKey = (path: string): string => `${dirname(path)}/*${extname(path)}`;

/** Remembers which new files are Claude's own and which are a program's output. A renamed file is neither. */
export function noteAuthors(finished: FinishedCommand, changed: string[]): void {
  const { before, after, intent, session, command, root } = finished;
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const vanished = changed.filter((path) => later.get(path)?.kind === "absent").map((path) => earlier.get(path));
  const moved = new Set(vanished.filter(hasContent).map(contentKey));
  const [named, shared, lost] = [new Set(namedBy(intent)), new Set(finished.shared), byPath(finished.lost)];
  const outputOf = { session, commandHash: shortHash(command), isFromCommits: intent.replaysCommits };
  const hasMoves = intent.movesTo.length > 0;
  const clones = hasMoves ? [] : after.repositories.filter(({ path }) => !byPath(before.repositories).has(path));
  const edits: Edit[] = clones.map(({ path }) => ({ path: below(root, below(path, ".git")), isNew: true }));
  for (const path of changed) {
    const [was, is] = [earlier.get(path), later.get(path)];
    if (is?.kind !== "file" || moved.has(contentKey(is)) || shared.has(path)) continue;
    const isNew = !was || was.kind === "absent";
    const isNamed = isWithinAny(named, path);
    if (!isNamed && (isNew || lost.has(path) || (was.kind === "file" && was.outputOf))) is.outputOf = outputOf;
    else {
      const prior = hasContent(was) && { priorMs: was.modifiedMs, priorSize: was.size };
      edits.push({ path: below(root, path), isNew: isNew && !hasMoves, modifiedMs: is.modifiedMs, ...prior });
    }
  }
  noteEdits(session, edits);
}

export function byproductTest({ before, after, intent, command }: FinishedCommand): (was: Content) => boolean {
  const [earlier, later] = [byPath(before.entries), byPath(after.entries)];
  const named = new Set(intent.destroys);
  const created = after.entries.filter((entry) => hasContent(entry) && !earlier.has(entry.path));
  const createdKinds = new Set(created.map(({ path }) => siblingKey(path)));

  return (was) => {
    const { path, standing } = was;
    // SQLite folds its side files into the database.
    if (databaseOf(path) !== path) return !(path.endsWith("-wal") && named.has(path));
    const outputOf = was.kind === "file" ? was.outputOf : undefined;
    if (outputOf?.isFromCommits || outputOf?.commandHash === shortHash(command)) return true;
    if (standing === "changed") return false;
    const isInOutput = isInOutputFolder(`${path}/`);
    // Build tools keep databases of their own.
    if (isPrecious(path)) return isInOutput && (outputOf !== undefined || isDatabase(path));
    if (isLeftover(path) || isCompiled(path)) return true;

    const is = later.get(path);
    const isUnnamed = !isWithinAny(named, path);
    const isRewritten = isUnnamed && hasContent(is) && is.size > 0;
    const isReplaced = isUnnamed && isBundled(path) && createdKinds.has(siblingKey(path));
    // A target called `clean` may well run `git clean -x`.
    const isCleaned = isUnnamed && intent.cleansBuild && (outputOf !== undefined || !mayBeKeptByHand(path));
    if (standing === "untracked") return outputOf ? isInOutput || isCleaned : isInOutput && (isRewritten || isReplaced);
    const isSweptAway = !hasContent(is) && (!isUnnamed || intent.discards);
    if (isSweptAway && looksLikeWork(path) && !(isInOutput && outputOf)) return false;
    const isProgram = was.kind === "file" && outputOf !== undefined && (was.mode & 0o111) !== 0;
    // Output that is older than Baton's first look is known only by being made again.
    const isRebuilt = isRewritten && (outputOf !== undefined || (is.size > was.size / 2 && !mayBeKeptByHand(path)));
    return isInOutput || isInScratchFolder(path) || isProgram || isRebuilt || isCleaned || isReplaced;
  };
}

/** Whether a path was made in this conversation and is named by the command, alone or as a folder of nothing else. */
export function scratchTest({ before, intent, session, root }: FinishedCommand): (path: string) => boolean {
  if (intent.destroys.length === 0) return () => false;
  const isClaudes = authorshipIn(session);
  const earlier = byPath(before.entries);
  const wasMade = (path: string, modifiedMs?: number) => isClaudes(below(root, path), modifiedMs);

  function isOwn(entry: Entry): boolean {
    if (entry.standing === "changed" || isPrecious(entry.path)) return false;
    return entry.kind === "file" && (wasMade(entry.path, entry.modifiedMs) || entry.outputOf?.session === session);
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
  return (path) => isWithinAny(scratch, path);
}

/** Whether a committed file's changes are all Claude's own, from this conversation. */
export async function isOwnDraft({ before, session, root }: FinishedCommand, was: Content): Promise<boolean> {
  const repository = repositoryOf(before, was.path);
  const times = was.standing === "changed" ? versionsBehind(session, below(root, was.path), was) : [];
  if (!repository || times.length === 0) return false;
  const args = ["--literal-pathspecs", ...LIST_INDEX, "--", seenFrom(repository.path, was.path)];
  const [entry] = indexEntries((await gitWithSavedIndex(below(root, repository.path), repository, args)) ?? "");
  return entry !== undefined && times.some((timeMs) => Math.abs(timeMs - entry.modifiedMs) < 1);
}
