// Which conversations belong to a project: those in any of its folders and worktrees.
import { basename, dirname } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { recentIds } from "../handoff/store/journal.ts";
import { readBytes, realFolder } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";
import { asString, parseObject } from "../text/json.ts";
import type { Summary } from "./cache.ts";
import type { Source } from "./sources.ts";

const OPENING_BYTES = 1 << 16;
const MOST_OPENED = 5;

/** The name of the client's folder for the transcripts of `folder`. Several folders can share one. */
const clientsNameFor = (folder: string): string => folder.replace(/[^a-zA-Z0-9]/g, "-");

function startedIn(transcript: string): string {
  try {
    const field = /"cwd":\s*"(?:[^"\\]|\\.)*"/.exec(new TextDecoder().decode(readBytes(transcript, 0, OPENING_BYTES)));
    return field ? asString(parseObject(`{${field[0]}}`)?.cwd) : "";
  } catch {
    return "";
  }
}

export interface Scope {
  /** Those that are worth reading. Some may turn out to be another project's. */
  candidates(sources: Source[]): Source[];
  includes(source: Source, summary: Summary): boolean;
}

export function projectScope(project: string): Scope {
  const recorded = new Set(recentIds({ project }));
  const known = new Map<string, boolean>();
  function isOurs(folder: string): boolean {
    if (!known.has(folder) && folder.startsWith("/")) {
      try {
        const repository = findRepository(folder);
        known.set(folder, repository ? repository.project === project : isInside(project, realFolder(folder)));
      } catch {
        known.set(folder, false);
      }
    }
    return known.get(folder) ?? false;
  }

  /** One transcript tells where all of its neighbours were started, so other projects cost one short read each. */
  function mayBeOurs(folder: string, transcripts: string[]): boolean {
    if (basename(folder).startsWith(clientsNameFor(project))) return true;
    for (const transcript of transcripts.slice(0, MOST_OPENED)) {
      const started = startedIn(transcript);
      if (started) return isOurs(started);
    }
    return true;
  }

  return {
    candidates(sources) {
      const folders = Map.groupBy(
        sources.flatMap(({ transcript }) => transcript ?? []),
        (path) => dirname(path),
      );
      const wanted = new Set([...folders].flatMap(([folder, paths]) => (mayBeOurs(folder, paths) ? paths : [])));
      return sources.filter(({ id, transcript }) => !transcript || wanted.has(transcript) || recorded.has(id));
    },
    includes({ id, transcript = "" }, { folder, project: saved }) {
      if (recorded.has(id) || saved === project || isOurs(folder)) return true;
      // Transcripts that were moved here with the project still name its old folder.
      const name = basename(dirname(transcript));
      return name === clientsNameFor(project) && name !== clientsNameFor(folder);
    },
  };
}
