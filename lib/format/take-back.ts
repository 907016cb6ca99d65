// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { withoutBom } from "../system/read-files.ts";
import { noteFiles } from "./before-bash.ts";
import { editedFile } from "./edited-file.ts";
import { noteVisit } from "./last-visit.ts";
import { type Reformatted, setReformatted } from "./reformatted-notes.ts";
import type { Reliance } from "./reliance.ts";
import { writeBack } from "./write-back.ts";

const refusal = (label: string): Answer<"PreToolUse"> => ({
  permissionDecision: "deny",
  permissionDecisionReason:
    `Baton (format): ${label} was reformatted between your edits in this reply, so this command's line numbers and ` +
    "patterns may no longer fit. It was not run. Look at the file, then send it again.",
});

/** `authored` are the files that the line writes. An edit is refused where something else has changed the formatted text. */
export async function noteAndTakeBack(
  event: HookEvent<"PreToolUse">,
  { authored, reliance, reformatted }: { authored: string[]; reliance: Reliance; reformatted: Reformatted[] },
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const reliedOn = reformatted.filter(({ path }) => reliance.countsOn(path));
  const formattedAgain = reliance.isRecorded ? [] : reliedOn.map(({ path }) => path);
  // First, so that each counts as a file that was formatted before.
  noteFiles(event, [...new Set([...authored, ...formattedAgain])], config, warn);
  // A later command may count on the layout of a copy too.
  const copies = reformatted
    .filter((note) => !reliedOn.includes(note))
    .flatMap((note) => reliance.copiesOf(note.path).map((path) => ({ ...note, path })));
  let left = [...reformatted.filter(({ path }) => !copies.some((copy) => copy.path === path)), ...copies];
  setReformatted(event, left);
  for (const note of reliedOn) {
    const file = editedFile(note.path, event.cwd);
    if (!file) continue;
    if (!(await writeBack(file, note.formatted, note.written))) {
      if (reliance.edits(note.path)) return refusal(file.label);
      continue;
    }
    // After Esc or a commit the file stays unformatted. This keeps it from counting as a legacy file at its next edit.
    noteVisit(file, note.written, { before: withoutBom(note.formatted) });
    left = left.filter((other) => other !== note);
    setReformatted(event, left);
  }
  return undefined;
}
