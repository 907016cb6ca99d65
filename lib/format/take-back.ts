// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.

import { hasGitAct } from "../commands/authored.ts";
import { realPath } from "../commands/disk.ts";
import { isFileEffect } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import { isUnknown } from "../commands/marks.ts";
import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { basename } from "../deps/path.ts";
import { asString } from "../text/json.ts";
import { noteFiles } from "./before-bash.ts";
import { editedFile } from "./edited-file.ts";
import { type Reformatted, setReformatted } from "./reformatted-notes.ts";
import { writeBack } from "./write-back.ts";

const refusal = (label: string): Answer<"PreToolUse"> => ({
  permissionDecision: "deny",
  permissionDecisionReason:
    `Baton (format): ${label} was reformatted between your edits in this reply, so this command's line numbers and ` +
    "patterns may no longer fit. It was not run. Look at the file, then send it again.",
});

/** How a script in Python, JavaScript or Ruby edits a text. */
const REPLACES = /\.(?:replace(?:All)?|g?subn?!?)\(/;

function editedBy(command: string, cwd: string, reformatted: Reformatted[]): Reformatted[] {
  const edits = (effectsIfKnown(command, cwd) ?? []).filter(isFileEffect).filter(({ kind }) => kind === "edit");
  // As after `xargs`, it could be any file.
  if (edits.some(({ path }) => isUnknown(path))) return reformatted;
  const named = new Set(pathsOf(edits.map(({ path }) => path)).map((path) => realPath(path)));
  return reformatted.filter(
    ({ path }) => named.has(path) || (REPLACES.test(command) && command.includes(basename(path))),
  );
}

/** `authored` are the files that the line writes. It is refused where a second edit has built on the formatted text. */
export async function noteAndTakeBack(
  event: HookEvent<"PreToolUse">,
  authored: string[],
  reformatted: Reformatted[],
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const command = asString(event.tool_input.command);
  const edited = editedBy(command, event.cwd, reformatted);
  const formattedAgain = hasGitAct(command, event.cwd) ? [] : edited.map(({ path }) => path);
  // First, so that each counts as a file that was formatted before.
  noteFiles(event, [...new Set([...authored, ...formattedAgain])], config, warn);
  let left = reformatted;
  for (const note of edited) {
    const file = editedFile(note.path, event.cwd);
    if (file && !(await writeBack(file, note.formatted, note.written))) return refusal(file.label);
    left = left.filter((other) => other !== note);
    setReformatted(event, left);
  }
  return undefined;
}
