// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted.
import { realPath } from "../commands/disk.ts";
import { isFileEffect } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import type { Answer } from "../contract/answers.ts";
import { basename } from "../deps/path.ts";

export function objectionToEditOf(
  reformatted: string[],
  command: string,
  cwd: string,
): Answer<"PreToolUse"> | undefined {
  const edits = (effectsIfKnown(command, cwd) ?? []).filter(isFileEffect).filter(({ kind }) => kind === "edit");
  const file = pathsOf(edits.map(({ path }) => path)).find((path) => reformatted.includes(realPath(path)));
  if (!file) return undefined;
  return {
    permissionDecision: "deny",
    permissionDecisionReason:
      `Baton (format): ${basename(file)} was reformatted after your earlier edit in this reply, so this command's line ` +
      "numbers and patterns may no longer fit. It was not run. Look at the file, then send it again.",
  };
}
