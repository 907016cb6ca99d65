import { exists } from "../system/read-files.ts";
import { type FileAction, isFileEffect, isRun } from "./effects.ts";
import { DESTROYS, effectsIfKnown, filesCopied, pathsOf, simpleCommands } from "./line.ts";

const RECORDING = ["add", "commit", "stash"];

/** Whether the line has git record files as they are now. */
export const recordsInGit = (command: string, cwd: string): boolean =>
  simpleCommands(command, cwd).some(
    ({ argv: [name, ...args] }) => name === "git" && args.some((arg) => RECORDING.includes(arg)),
  );

/**
 * The written files whose text the line itself spells out, or edits from what they hold now. Not a copy, another
 * program's output, an edit of either, or a file that git goes on to stage or replace.
 */
export function filesAuthored(command: string, cwd: string): string[] {
  const effects = effectsIfKnown(command, cwd) ?? [];
  if (!effects.some((effect) => isFileEffect(effect) && effect.isAuthored)) return [];
  const [authored, spelledOut, replaced] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let [hasGitActed, hasOtherActed] = [false, false];
  const editsPresentText = (path: string, kind: FileAction): boolean =>
    exists(path) ? !hasGitActed && !replaced.has(path) : kind === "append" && !hasOtherActed;

  for (const effect of effects) {
    if (isRun(effect) && !effect.isReadOnly) {
      hasOtherActed = true;
      hasGitActed ||= effect.argv[0] === "git";
      if (effect.argv[0] === "git") authored.clear();
    }
    if (!isFileEffect(effect) || effect.remote || effect.kind === "read") continue;
    const isWhole = effect.kind === "move" || DESTROYS.includes(effect.kind);
    hasOtherActed ||= !effect.isAuthored;
    for (const path of effect.isAuthored || isWhole ? pathsOf([effect.path]) : []) {
      if (!effect.isAuthored) {
        authored.delete(path);
        replaced.add(path);
      } else if (isWhole || editsPresentText(path, effect.kind)) {
        authored.add(path);
        if (isWhole) spelledOut.add(path);
      }
    }
  }
  for (const { from, to } of filesCopied(command, cwd)) {
    if (!spelledOut.has(from)) authored.delete(to);
  }
  return [...authored];
}
