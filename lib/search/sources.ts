// Which conversations exist on this machine, and the files that hold each.
import { dirname, join } from "../deps/path.ts";
import { sessions } from "../handoff/store/session.ts";
import { fileInfo, listFolder } from "../system/read-files.ts";
import { claudeDir, stateDir } from "../system/standard-folders.ts";

export interface Source {
  id: string;
  transcript?: string;
  handoff?: string;
  archive?: string;
  /** The mark that `baton drop` left. */
  dropped?: string;
}

export const DROPPED_FOLDER = "dropped";

/** The files with this ending, by the rest of their name. A folder that cannot be read has none. */
function filesIn(folder: string, ending: string): [id: string, path: string][] {
  try {
    const names = listFolder(folder).filter((name) => name.endsWith(ending));
    return names.map((name) => [name.slice(0, name.length - ending.length), `${folder}/${name}`]);
  } catch {
    return [];
  }
}

/** The client keeps a folder of transcripts for each folder that it was started in. */
function clientTranscripts(): Map<string, string> {
  const transcripts = new Map<string, string>();
  const modified = (path: string) => fileInfo(path)?.modifiedMs ?? 0;
  for (const [, folder] of filesIn(join(claudeDir(), "projects"), "")) {
    for (const [id, path] of filesIn(folder, ".jsonl")) {
      const other = transcripts.get(id);
      // Some clients keep their subagents' transcripts here too.
      if (!id.startsWith("agent-") && (!other || modified(path) > modified(other))) transcripts.set(id, path);
    }
  }
  return transcripts;
}

export function allSources(): Source[] {
  const transcripts = clientTranscripts();
  // A client that was started with another CLAUDE_CONFIG_DIR keeps its transcripts there.
  for (const [id] of filesIn(dirname(sessions.path("any")), ".json")) {
    const path = transcripts.has(id) ? undefined : sessions.read(id)?.transcript;
    if (path && fileInfo(path)?.isFile) transcripts.set(id, path);
  }
  const inState = (folder: string, ending: string) => new Map(filesIn(join(stateDir(), folder), ending));
  const [handoffs, archives, dropped] = [
    inState("handoffs", ".md"),
    inState("archive", ".md"),
    inState(DROPPED_FOLDER, ""),
  ];
  return Array.from(new Set([...transcripts.keys(), ...handoffs.keys(), ...archives.keys()]), (id) => ({
    id,
    transcript: transcripts.get(id),
    handoff: handoffs.get(id),
    archive: archives.get(id),
    dropped: dropped.get(id),
  }));
}

export function sourcesStartingWith(prefix: string, sources: Source[]): Source[] {
  const exact = sources.filter(({ id }) => id === prefix);
  return exact.length > 0 ? exact : sources.filter(({ id }) => id.toLowerCase().startsWith(prefix.toLowerCase()));
}

/** Changes whenever one of the files that would be read does. */
export function stampOf({ transcript, handoff, archive, dropped }: Source): string {
  const infos = [transcript, handoff, transcript ? undefined : archive, dropped].map((path) => path && fileInfo(path));
  return infos.map((info) => (info ? `${info.size}@${info.modifiedMs}` : "")).join();
}
