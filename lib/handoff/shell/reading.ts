// What each recorded run was, according to the shell parser.
import { filesWritten, pathsDestroyed, simpleCommands } from "../../commands/line.ts";
import { extname } from "../../deps/path.ts";
import type { Check } from "../document/item.ts";
import type { Run } from "../progress/progress.ts";
import { projectCommand } from "./checks.ts";

export interface ReadRun extends Run {
  /** The project's own commands in it: checks, and others such as a server or a formatter. */
  commands: Check[];
  checks: Check[];
  hasFailed: boolean;
  /** The files that it wrote or removed. Folders that it removed are mostly build output. */
  changed: string[];
}

/** A wildcard can match thousands. */
const MOST_CHANGED = 20;

export function readRun(run: Run): ReadRun {
  const { command, outcome, faults } = run;
  const cwd = run.cwd || "/";
  const parts = simpleCommands(command, cwd).flatMap(({ argv, hiddenBy }) => {
    const check = projectCommand(argv);
    return check ? [{ check, hiddenBy }] : [];
  });
  const isHidden = parts.some(({ check, hiddenBy }) => check.kind !== "other" && hiddenBy);
  const commands = parts.map(({ check }) => check);
  const changed =
    outcome === "failed" ? [] : [...filesWritten(command, cwd), ...pathsDestroyed(command, cwd).filter(extname)];
  return {
    ...run,
    commands,
    checks: commands.filter(({ kind }) => kind !== "other"),
    hasFailed: outcome === "failed" || (isHidden && faults !== ""),
    changed: changed.slice(0, MOST_CHANGED),
  };
}
