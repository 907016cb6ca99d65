// What a run was, according to the shell parser.
import { filesWritten, pathsDestroyed, simpleCommands } from "../../commands/line.ts";
import { extname } from "../../deps/path.ts";
import type { Run } from "../progress/progress.ts";
import { projectCommand } from "./checks.ts";

/** A wildcard can match thousands. */
const MOST_CHANGED = 20;

export function readingOf({ command, cwd, outcome, faults }: Run): NonNullable<Run["reading"]> {
  const parts = simpleCommands(command, cwd || "/").flatMap(({ argv, hiddenBy }) => {
    const check = projectCommand(argv);
    return check ? [{ check, hiddenBy }] : [];
  });
  const isHidden = parts.some(({ check, hiddenBy }) => check.kind !== "other" && hiddenBy);
  return {
    commands: parts.map(({ check }) => check),
    hasFailed: outcome === "failed" || (isHidden && faults !== ""),
    isFiltered: isHidden,
  };
}

/** The files that it wrote or removed. Folders that it removed are mostly build output. */
export function filesChangedBy({ command, cwd, outcome }: Run): string[] {
  if (outcome === "failed") return [];
  const removed = pathsDestroyed(command, cwd || "/").filter(extname);
  return [...filesWritten(command, cwd || "/"), ...removed].slice(0, MOST_CHANGED);
}
