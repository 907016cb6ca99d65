import { basename, dirname, join } from "../deps/path.ts";
import { listFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";

/** Entering a worktree moves a transcript to another project's folder, under the same name. */
export function findTranscript(lastKnown: string): string {
  const projects = dirname(dirname(lastKnown));
  if (basename(projects) !== "projects" || runtime.stat(lastKnown)) return lastKnown;
  const candidates = listFolder(projects).map((folder) => join(projects, folder, basename(lastKnown)));
  return candidates.find((path) => runtime.stat(path)) ?? lastKnown;
}

function agentFiles(folder: string): [string, string][] {
  return listFolder(folder).flatMap((name): [string, string][] => {
    const id = /^agent-(.+)\.jsonl$/.exec(name)?.[1];
    if (id) return [[id, join(folder, name)]];
    return name.includes(".") ? [] : agentFiles(join(folder, name));
  });
}

/** The id and transcript of each subagent of a conversation. */
export function subagentTranscripts(transcript: string): [id: string, path: string][] {
  return transcript.endsWith(".jsonl") ? agentFiles(join(transcript.slice(0, -".jsonl".length), "subagents")) : [];
}
