// What the text of a command line tells about the files that it is after.
import { filesWritten, isHarmless, pathsDestroyed, type SimpleCommand, simpleCommands } from "../commands/line.ts";
import { resolve } from "../deps/path.ts";
import type { Intent } from "./store/records.ts";

const CLEANING = /^(?:dist|real|maintainer-)?clean(?::.*)?$/;

/** With absolute paths. */
export interface Foresight extends Intent {
  /** Those that it runs in, and worktrees that it removes. */
  folders: string[];
}

const lastPath = ({ argv, cwd }: SimpleCommand): string =>
  resolve(cwd, argv.findLast((arg) => !arg.startsWith("-")) ?? "");

const removesWorktree = ({ argv }: SimpleCommand): boolean =>
  argv[0] === "git" && argv.join(" ").includes(" worktree remove ");

const cleansBuild = ({ argv: [name, ...args] }: SimpleCommand): boolean =>
  name !== "git" && args.some((arg) => CLEANING.test(arg));

/** Undefined for a line that provably harms no file. */
export function foresee(command: string, cwd: string): Foresight | undefined {
  if (isHarmless(command, cwd)) return undefined;
  const programs = simpleCommands(command, cwd);
  const destroys = new Set(pathsDestroyed(command, cwd));
  const folders = [cwd, ...programs.map((program) => program.cwd), ...programs.filter(removesWorktree).map(lastPath)];
  return {
    destroys: [...destroys],
    edits: filesWritten(command, cwd).filter((path) => !destroys.has(path)),
    movesTo: programs.filter(({ argv }) => argv[0] === "mv").map(lastPath),
    copies: programs.some(({ argv }) => argv[0] === "cp" || argv[0] === "mv"),
    cleansBuild: programs.some(cleansBuild),
    folders: [...new Set(folders)],
  };
}
