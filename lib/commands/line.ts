// What other features may ask about a shell command line. Nothing is run.
import { homeDir, projectDir } from "../system/places.ts";
import { existing } from "./disk.ts";
import { type Effect, type FileAction, type HiddenBy, isFileEffect, type Run } from "./effects.ts";
import { isHarmlessRun } from "./harmless.ts";
import { isLiteral, isUnknown, show, withoutMarks } from "./marks.ts";
import { effectsOfCommand } from "./shell/walk.ts";

export interface SimpleCommand {
  /** The program's name without its folder, then its arguments. What only running would tell is "…". */
  argv: string[];
  cwd: string;
  /** Why the line's exit code may not be this command's. Undefined when the line succeeds only if it does. */
  hiddenBy: HiddenBy | undefined;
}

/** Kept so that the features of one hook share one parse. */
let latest: { command: string; cwd: string; effects: Effect[] } | undefined;

/** Throws for a line past the limits of nesting or size. */
export function effectsOf(command: string, cwd: string): Effect[] {
  const variables = { PWD: cwd, HOME: homeDir(), CLAUDE_PROJECT_DIR: projectDir(cwd) };
  latest = { command, cwd, effects: effectsOfCommand(withoutMarks(command), variables) };
  return latest.effects;
}

function effectsIfKnown(command: string, cwd: string): Effect[] | undefined {
  try {
    return latest?.command === command && latest.cwd === cwd ? latest.effects : effectsOf(command, cwd);
  } catch {
    return undefined;
  }
}

const isRun = (effect: Effect): effect is Run => effect.kind === "run";

/** In order, without wrappers such as `sudo`, `timeout`, `npx`, `uv run` and `bash -c`. */
export function simpleCommands(command: string, cwd: string): SimpleCommand[] {
  const runs = effectsIfKnown(command, cwd)?.filter(isRun) ?? [];
  const wrappers = new Set(runs.map(({ startedBy }) => startedBy).filter((run) => run?.wraps));
  const isOnTop = ({ startedBy }: Run): boolean => !startedBy || (wrappers.has(startedBy) && isOnTop(startedBy));
  return runs
    .filter((run) => !wrappers.has(run) && isOnTop(run))
    .map((run) => ({ argv: run.argv.map(show), cwd: show(run.cwd), hiddenBy: run.hiddenBy }));
}

/** Absolute paths on this machine. A wildcard gives what it matches now. */
function pathsOf(patterns: string[]): string[] {
  const known = patterns.filter((path) => path.startsWith("/") && !isUnknown(path) && !path.startsWith("/dev/"));
  return [...new Set(known.flatMap((path) => (isLiteral(path) ? path.replace(/(?<=.)\/$/, "") : existing(path))))];
}

function touched(command: string, cwd: string, actions: FileAction[]): string[] {
  const effects = effectsIfKnown(command, cwd)?.filter(isFileEffect) ?? [];
  return pathsOf(effects.filter(({ kind, remote }) => !remote && actions.includes(kind)).map(({ path }) => path));
}

/** What the line itself writes, as by a redirect, `sed -i`, `tee` or `cp`. Not what a build or git writes. */
export const filesWritten = (command: string, cwd: string): string[] =>
  touched(command, cwd, ["append", "edit", "overwrite", "truncate"]);

/** What the line prints from, as by `cat`, `sed -n` or `grep`. A recursive search gives its folder. */
export const filesRead = (command: string, cwd: string): string[] => touched(command, cwd, ["read"]);

/** The files and folders that the line would delete or overwrite, as far as its text tells. They may not exist. */
export const pathsDestroyed = (command: string, cwd: string): string[] =>
  touched(command, cwd, ["delete", "overwrite", "truncate"]);

/** True only if every program of the line is known to change no file. */
export function isHarmless(command: string, cwd: string): boolean {
  const changesNothing = (effect: Effect): boolean => {
    if (isRun(effect)) return isHarmlessRun(effect);
    if (!isFileEffect(effect)) return false;
    return effect.kind === "read" || /^\/dev\/(?:null|stdout|stderr|tty)$/.test(effect.path);
  };
  return effectsIfKnown(command, cwd)?.every(changesNothing) ?? false;
}

/** The written files whose text the line itself spells out or edits. */
export const filesAuthored = (command: string, cwd: string): string[] => touched(command, cwd, ["edit"]);

/** Each file that the line writes with the content of another, as by `cp`, `mv` or `cat FROM >> TO`. */
export function filesCopied(command: string, cwd: string): { from: string; to: string }[] {
  const effects = effectsIfKnown(command, cwd)?.filter(isFileEffect) ?? [];
  return effects.flatMap(({ path, to, remote }) =>
    remote || !to ? [] : pathsOf([path]).flatMap((from) => pathsOf([to]).map((each) => ({ from, to: each }))),
  );
}
