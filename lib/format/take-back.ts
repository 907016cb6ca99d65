// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.
import { realPath } from "../commands/disk.ts";
import { isFileEffect } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { asString } from "../text/json.ts";
import { editedFile } from "./edited-file.ts";
import { type Reformatted, setReformatted } from "./reformatted-notes.ts";
import { writeBack } from "./write-back.ts";

const refusal = (label: string): Answer<"PreToolUse"> => ({
  permissionDecision: "deny",
  permissionDecisionReason:
    `Baton (format): ${label} was reformatted between your edits in this reply, so this command's line numbers and ` +
    "patterns may no longer fit. It was not run. Look at the file, then send it again.",
});

/** Refuses the command where a later edit has built on the formatted text. */
export async function takeBackFormatting(
  event: HookEvent<"PreToolUse">,
  reformatted: Reformatted[],
): Promise<Answer<"PreToolUse"> | undefined> {
  const effects = effectsIfKnown(asString(event.tool_input.command), event.cwd) ?? [];
  const edits = effects.filter(isFileEffect).filter(({ kind }) => kind === "edit");
  const edited = new Set(pathsOf(edits.map(({ path }) => path)).map((path) => realPath(path)));
  let left = reformatted;
  for (const note of reformatted.filter(({ path }) => edited.has(path))) {
    const file = editedFile(note.path, event.cwd);
    if (file && !(await writeBack(file, note.formatted, note.written))) return refusal(file.label);
    left = left.filter((other) => other !== note);
    setReformatted(event, left);
  }
  return undefined;
}
