// Claude often stashes its work to see how the tests do without it. Those runs say nothing about the work.
import { keep, type Progress } from "./progress.ts";

const STASHES = /\bgit (?:-C \S+ )?stash(?! (?:pop|apply|list|show|drop|clear|branch))\b[^;&|\n]*/;
const UNSTASHES = /\bgit (?:-C \S+ )?stash (?:pop|apply)\b/;
const RUNS_MORE = /[;&|\n] *(?!git |echo |tail |head )[a-z.]/;

/** The parser has yet to read the runs of this turn. */
const MAY_EDIT = /\b(?:sed|perl) .{0,20}-\w*i|(?<![2&])>(?!&|>? ?\/(?:dev|tmp)\/)/;

/** After an edit, a commit or a new request, the stash was no detour, and what was run meanwhile counts. */
function endDetour(progress: Progress): boolean {
  const { stashedAt = -1, turnAt, commits, files, runs } = progress;
  const work = [
    ...Object.values(files),
    ...[...commits, ...runs.filter(({ command }) => MAY_EDIT.test(command))].map(({ at }) => at),
  ];
  const isDetour = stashedAt >= turnAt && work.every((at) => at < stashedAt);
  if (isDetour) progress.runs = progress.runs.filter(({ at }) => at < stashedAt);
  progress.stashedAt = undefined;
  return isDetour;
}

export function noteStashTried(progress: Progress, command: string): void {
  if (STASHES.test(command))
    progress.stashTried = { command: keep(command, 200), startedMs: Date.parse(progress.timestamp) || 0 };
}

/** Returns the part of the command that ran while the work was away, if it ends by taking the stash out again. */
export function noteStash(progress: Progress, command: string, output: string): string {
  if (output.includes("Saved working directory")) progress.stashedBy = keep(command, 200);
  const isQuietPop = /stash pop (?:-q|--quiet)/.test(command) && !/CONFLICT|error:/.test(output);
  if (output.includes("No local changes to save")) progress.stashTried = undefined;
  if (isQuietPop || /Dropped (?:refs\/)?stash/.test(output) || /stash (?:apply|clear)/.test(command))
    Object.assign(progress, { stashedBy: undefined, stashTried: undefined });

  const [stash, unstash] = [STASHES.exec(command), UNSTASHES.exec(command)];
  if (stash && !output.includes("No local changes to save")) progress.stashedAt = progress.clock;
  if (!unstash || !endDetour(progress)) return "";
  if (RUNS_MORE.test(command.slice(unstash.index))) return "";
  return command.slice(stash ? stash.index + stash[0].length : 0, unstash.index).replace(/^[\s;&]+|[\s;&]+$/g, "");
}
