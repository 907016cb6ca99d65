// What the text of a command line tells about the files that it is after.
import { type Effect, isFileEffect, isRun, type Work, WRITES } from "../commands/effects.ts";
import {
  effectsIfKnown,
  filesWritten,
  isHarmless,
  leavesRunning,
  mayDestroy,
  pathsDestroyed,
  type SimpleCommand,
  simpleCommands,
} from "../commands/line.ts";
import { isLiteral } from "../commands/marks.ts";
import { resolve } from "../deps/path.ts";
import type { Intent } from "./store/records.ts";

const CLEANING = /^(?:dist|real|maintainer-)?clean(?::.*)?$/;

const FROM_COMMITS = ["merge", "rebase", "pull", "cherry-pick", "revert", "checkout", "restore", "fetch", "status"];
const WRITE_NOTHING = ["cd", "echo", "true", "head", "tail"];

/** With absolute paths. */
export interface Foresight {
  intent: Intent;
  /** Those that it runs in. */
  folders: string[];
  leavesRunning: boolean;
  mayDestroy(path: string, work?: Work): boolean;
}

const lastPath = ({ argv, cwd }: SimpleCommand): string =>
  resolve(cwd, argv.findLast((arg) => !arg.startsWith("-")) ?? "");

const cleansBuild = ({ argv: [name, ...args] }: SimpleCommand): boolean =>
  name !== "git" && args.some((arg) => CLEANING.test(arg));

const replaysCommits = ({ argv: [name = "", verb = ""] }: SimpleCommand): boolean =>
  name === "git" ? FROM_COMMITS.includes(verb) : WRITE_NOTHING.includes(name);

/** The parser reports what can harm a file, and so not these new ones. */
const makesUnnamedFiles = ({ argv: [name, ...args] }: SimpleCommand): boolean =>
  name === "touch" || (name === "sed" && args.some((arg) => /^(?:-[a-z]*i.|--in-place=)/i.test(arg)));

function isPlainWrite(effect: Effect): boolean {
  if (isRun(effect)) return Boolean(effect.isReadOnly);
  if (!isFileEffect(effect)) return effect.kind === "print";
  return effect.kind === "read" || (WRITES.includes(effect.kind) && isLiteral(effect.path) && !effect.recursive);
}

/** Undefined for a line that provably harms no file. */
export function foresee(command: string, cwd: string): Foresight | undefined {
  if (isHarmless(command, cwd)) return undefined;
  const effects = effectsIfKnown(command, cwd);
  const programs = simpleCommands(command, cwd);
  const destroys = new Set(pathsDestroyed(command, cwd));
  const folders = [cwd, ...programs.map((program) => program.cwd)];
  const intent = {
    destroys: [...destroys],
    edits: filesWritten(command, cwd).filter((path) => !destroys.has(path)),
    movesTo: programs.filter(({ argv }) => argv[0] === "mv").map(lastPath),
    discards: effects?.some(({ kind }) => kind === "discard") ?? false,
    copies: programs.some(({ argv }) => argv[0] === "cp" || argv[0] === "mv"),
    cleansBuild: programs.some(cleansBuild),
    replaysCommits: programs.length > 0 && programs.every(replaysCommits),
    runsUnknown: effects?.filter(isRun).some(({ isReadOnly, wraps }) => !isReadOnly && !wraps),
    writesOnlyNamed: effects?.every(isPlainWrite) && !programs.some(makesUnnamedFiles),
  };
  return {
    intent,
    folders: [...new Set(folders)],
    leavesRunning: leavesRunning(command, cwd),
    mayDestroy: mayDestroy(command, cwd),
  };
}
