// What other features may ask about a shell command line. Nothing is run.
import { basename } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir, isInside, projectDir } from "../system/standard-folders.ts";
import { existing, realEntry, realPath } from "./disk.ts";
import {
  type Effect,
  type FileAction,
  type FileEffect,
  type HiddenBy,
  isFileEffect,
  isRun,
  type Run,
  SCREENS,
  type Work,
  WRITES,
} from "./effects.ts";
import { isLiteral, isUnknown, matcher, show, withoutMarks } from "./marks.ts";
import { inPathspec } from "./pathspec.ts";
import { PastLimit } from "./shell/shell-state.ts";
import { effectsOfCommand } from "./shell/walk.ts";

export interface SimpleCommand {
  /** The program's name without its folder, then its arguments. What only running would tell is "…". */
  argv: string[];
  cwd: string;
  /** Why the line's exit code may not be this command's. Undefined when the line succeeds only if it does. */
  hiddenBy: HiddenBy | undefined;
}

/** The client runs commands in the user's shell, if that is Bash or zsh. Failing that, macOS has zsh. */
function usesZsh(): boolean {
  for (const variable of ["CLAUDE_CODE_SHELL", "SHELL"]) {
    const name = basename(runtime.env(variable) ?? "");
    if (name.includes("bash") || name.includes("zsh")) return name.includes("zsh");
  }
  return runtime.platform === "darwin";
}

/** Kept so that the features of one hook share one parse. */
let latest: { command: string; cwd: string; effects: Effect[] } | undefined;

/** Throws for a line past the limits of nesting or size. */
export function effectsOf(command: string, cwd: string): Effect[] {
  const variables = { PWD: cwd, HOME: homeDir(), CLAUDE_PROJECT_DIR: projectDir(cwd) };
  latest = { command, cwd, effects: effectsOfCommand(withoutMarks(command), variables, usesZsh()) };
  return latest.effects;
}

async function logBug(error: unknown): Promise<void> {
  const { appendLog } = await import("../log.ts");
  appendLog({ kind: "error", message: `a command could not be read: ${messageOf(error)}` });
}

/** Undefined for a line past those limits. */
export function effectsIfKnown(command: string, cwd: string): Effect[] | undefined {
  try {
    return latest?.command === command && latest.cwd === cwd ? latest.effects : effectsOf(command, cwd);
  } catch (error) {
    // One line that meets a bug must not cost a conversation its handoff.
    if (!(error instanceof PastLimit)) void logBug(error);
    return undefined;
  }
}

/** In order, without wrappers such as `sudo`, `timeout`, `npx`, `uv run` and `bash -c`. */
export function simpleCommands(command: string, cwd: string): SimpleCommand[] {
  const runs = effectsIfKnown(command, cwd)?.filter(isRun) ?? [];
  const wrappers = new Set(runs.map(({ startedBy }) => startedBy).filter((run) => run?.wraps));
  const isOnTop = ({ startedBy }: Run): boolean => !startedBy || (wrappers.has(startedBy) && isOnTop(startedBy));
  return runs
    .filter((run) => !wrappers.has(run) && isOnTop(run))
    .map((run) => ({
      argv: run.argv.map(show),
      cwd: show(run.cwd),
      hiddenBy: run.hiddenBy,
    }));
}

/** Absolute paths on this machine. A wildcard gives what it matches now. */
export function pathsOf(patterns: string[]): string[] {
  const known = patterns.filter((path) => path.startsWith("/") && !isUnknown(path) && !path.startsWith("/dev/"));
  return [...new Set(known.flatMap((path) => (isLiteral(path) ? path.replace(/(?<=.)\/$/, "") : existing(path))))];
}

function localFileEffects(command: string, cwd: string): FileEffect[] {
  return (
    effectsIfKnown(command, cwd)
      ?.filter(isFileEffect)
      .filter(({ remote }) => !remote) ?? []
  );
}

function touched(command: string, cwd: string, actions: FileAction[]): string[] {
  return pathsOf(
    localFileEffects(command, cwd)
      .filter(({ kind }) => actions.includes(kind))
      .map(({ path }) => path),
  );
}

export const DESTROYS: FileAction[] = ["delete", "overwrite", "truncate"];

/** What the line itself writes, as by a redirect, `sed -i`, `tee` or `cp`. Not what a build or git writes. */
export const filesWritten = (command: string, cwd: string): string[] => touched(command, cwd, WRITES);

/** Each file that the line writes with the content of another, as by `cp`, `mv` or `cat FROM >> TO`. */
export function filesCopied(command: string, cwd: string): { from: string; to: string }[] {
  return (effectsIfKnown(command, cwd) ?? []).flatMap((effect) => {
    const source = isFileEffect(effect)
      ? effect
      : effect.kind === "save" && effect.origin.kind === "file" && effect.origin;
    if (!source || source.remote || !("to" in effect) || !effect.to) return [];
    const targets = pathsOf([effect.to]);
    return pathsOf([source.path]).flatMap((from) => targets.map((to) => ({ from, to })));
  });
}

/** The files and folders that the line would delete or overwrite, as far as its text tells. They may not exist. */
export function pathsDestroyed(command: string, cwd: string): string[] {
  const worktrees = effectsIfKnown(command, cwd)?.flatMap((effect) =>
    effect.kind === "remove-worktree" && !effect.remote ? effect.worktree : [],
  );
  return [...touched(command, cwd, DESTROYS), ...pathsOf(worktrees ?? [])];
}

/** Tells whether the line would delete, overwrite or discard a file. `work` is what the file is to git. */
export function mayDestroy(command: string, cwd: string): (path: string, work?: Work) => boolean {
  const tests = (effectsIfKnown(command, cwd) ?? []).flatMap(
    (effect): ((path: string, work?: Work) => boolean) | [] => {
      if ("remote" in effect && effect.remote) return [];
      if (effect.kind === "remove-worktree") return (path) => isInside(realPath(effect.worktree), path);
      if (effect.kind === "discard") {
        const isNamed = inPathspec(effect);
        return (path, work) => (!work || effect.work.includes(work)) && isNamed(path);
      }
      if (
        !isFileEffect(effect) ||
        !DESTROYS.includes(effect.kind) ||
        !effect.path.startsWith("/") ||
        isUnknown(effect.path)
      )
        return [];
      const matches = matcher(
        effect.kind === "delete" ? realEntry(effect.path) : realPath(effect.path),
        effect.recursive,
      );
      return (path) => matches(path) !== undefined;
    },
  );
  return (path, work) => tests.some((test) => test(path, work));
}

/** Whether something that the line starts may still run when it has ended. */
export const leavesRunning = (command: string, cwd: string): boolean =>
  effectsIfKnown(command, cwd)?.some((effect) => isRun(effect) && effect.outlivesLine) ?? false;

/** True only if every program of the line is known to change no file. */
export function isHarmless(command: string, cwd: string): boolean {
  const changesNothing = (effect: Effect): boolean => {
    if (isRun(effect)) return Boolean(effect.isReadOnly);
    if (!isFileEffect(effect)) return effect.kind === "print" || effect.kind === "harm";
    return effect.kind === "read" || effect.path === "/dev/null" || SCREENS.includes(effect.path);
  };
  return effectsIfKnown(command, cwd)?.every(changesNothing) ?? false;
}
