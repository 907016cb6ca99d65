// What the text of a command line tells about the files that it is after.
import { filesWritten, pathsDestroyed, type SimpleCommand, simpleCommands } from "../commands/line.ts";
import { resolve } from "../deps/path.ts";
import { pathFrom, realEntry } from "./roots.ts";
import type { Intent } from "./store/records.ts";

const CLEANING = /^(?:dist|real|maintainer-)?clean(?::.*)?$/;

/** With absolute paths. */
export function intentOf(command: string, cwd: string): Intent & { folders: string[] } {
  const programs = simpleCommands(command, cwd);
  const destroys = pathsDestroyed(command, cwd);
  const isDestroyed = new Set(destroys);
  const moves = programs.filter(({ argv }) => argv[0] === "mv");
  const removals = programs.filter(({ argv }) => argv[0] === "git" && argv.join(" ").includes(" worktree remove "));
  const lastPath = ({ argv, cwd: folder }: SimpleCommand) =>
    resolve(folder, argv.findLast((arg) => !arg.startsWith("-")) ?? "");
  return {
    destroys: destroys.map(realEntry),
    edits: filesWritten(command, cwd).flatMap((path) => (isDestroyed.has(path) ? [] : realEntry(path))),
    movesTo: moves.map(lastPath),
    cleansBuild: programs.some(({ argv: [name, ...args] }) => name !== "git" && args.some((arg) => CLEANING.test(arg))),
    folders: [...new Set([cwd, ...programs.map((program) => program.cwd), ...removals.map(lastPath)])],
  };
}

/** The part that concerns one project, with paths from its root. Git's own folder is saved in another way. */
export function intentIn(root: string, { destroys, edits, movesTo, cleansBuild }: Intent): Intent {
  const inside = (paths: string[]) =>
    paths.flatMap((path) => pathFrom(root, path) ?? []).filter((path) => !path.split("/").includes(".git"));
  return { destroys: inside(destroys), edits: inside(edits), movesTo, cleansBuild };
}
