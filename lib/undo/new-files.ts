// Gives a command that was set aside the files that it made. Their times tell them from what came later.
import { removeFile } from "../system/write-files.ts";
import { earliest, TICK_MS } from "./file-times.ts";
import { below, parentsOf } from "./relative-paths.ts";
import { look, unsaved } from "./save/file-saver.ts";
import { byPath, type Entry, type Snapshot } from "./snapshot.ts";
import { commandsSetAside, type SetAside } from "./store/set-aside.ts";

/** The project as the command left it. Undefined where it made nothing. */
function projectAfter({ open, endedMs }: SetAside, later: Snapshot): Snapshot | undefined {
  const { root, before, startedMs } = open;
  const earlier = byPath(before.entries);
  const isMeanwhile = (timeMs: number) => timeMs >= startedMs - TICK_MS && timeMs < endedMs;

  function asMade(entry: Entry): Entry | [] {
    const { path, standing } = entry;
    const info = earlier.has(path) ? undefined : look(below(root, path));
    if (!info || "kind" in info || !(isMeanwhile(info.createdMs) || isMeanwhile(info.changedMs))) return [];
    // A later rename shows only in the ctime.
    const isAsLeft = info.isDirectory || earliest(info.changedMs) < endedMs;
    return isAsLeft ? entry : { ...unsaved("has changed again since"), path, standing };
  }

  const made = byPath(later.entries.flatMap(asMade));
  if (made.size === 0) return undefined;
  const parents = new Set([...made.keys()].flatMap(parentsOf));
  const holders = later.entries.filter(({ path }) => parents.has(path) && !earlier.has(path) && !made.has(path));
  return {
    entries: [...before.entries, ...holders, ...made.values()],
    repositories: [...before.repositories, ...later.repositories.filter(({ path }) => made.has(path))],
  };
}

/** Every snapshot is passed here before it is stored, since its entries learn which command wrote them. */
export async function recordNewFiles(root: string, later: Snapshot): Promise<void> {
  for (const command of commandsSetAside(root)) {
    const after = projectAfter(command, later);
    if (after) {
      const { accountFor, putOnRecord } = await import("./account.ts");
      const finished = await accountFor(command.open, { after, endedMs: command.endedMs, isLoose: false });
      if (finished) putOnRecord(finished, []);
    }
    removeFile(command.file);
  }
}
