// Puts a plain edit on record. Its files are known, so git is not asked.
import { accountFor, putOnRecord } from "./account.ts";
import { below } from "./relative-paths.ts";
import { FileSaver, look } from "./save/file-saver.ts";
import { type Entry, isSame, type Standing } from "./snapshot.ts";
import { usingStore } from "./store/exclusion.ts";
import type { Limits } from "./store/layout.ts";
import { type FinishedCommand, isUnfinished, type OpenCommand } from "./store/records.ts";
import { countAdded } from "./store/tally.ts";

/** A guess, which only has to tell a committed version from any other. */
function standingAfter({ standing, kind }: Entry): Standing {
  if (standing !== "unlisted") return standing;
  return kind === "absent" ? "untracked" : "changed";
}

async function savedAgain(root: string, was: Entry, saver: FileSaver): Promise<Entry> {
  const file = below(root, was.path);
  const seen = look(file);
  if (seen && "isDirectory" in seen && seen.isDirectory && was.kind !== "absent") return was;
  const version = seen && "kind" in seen ? seen : await saver.save(file, seen, was);
  return isSame(version, was) ? was : { ...version, path: was.path, standing: standingAfter(was) };
}

/** `paths` are as `onlyWritten` gives them. Undefined when the command changed nothing. */
export function reviewWritten(
  open: OpenCommand,
  paths: Set<string>,
  limits: Limits,
  deadlineMs: number,
): Promise<FinishedCommand | undefined> {
  return usingStore(async () => {
    const saver = new FileSaver(limits, deadlineMs);
    const entries: Entry[] = [];
    for (const was of open.before.entries)
      entries.push(paths.has(was.path) ? await savedAgain(open.root, was, saver) : was);
    const finished = await accountFor(open, {
      after: { ...open.before, entries },
      endedMs: Date.now(),
      isLoose: false,
    });
    if (finished && isUnfinished(open)) putOnRecord(finished, open.told);
    countAdded(saver.content.addedBytes);
    return finished;
  });
}
