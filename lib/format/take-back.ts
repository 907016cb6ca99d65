// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.

import { recordsInGit } from "../commands/authored.ts";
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

/** A script in the line itself that edits a text, in Python, JavaScript or Ruby. */
const INLINE_SCRIPT = /\b(?:python[\d.]*|node|bun|ruby) +(?:-[ce] |(?:- *)?<<)/;
const REPLACES = /\.(?:replace(?:All)?|g?subn?!?)\(/;
/** Such as a rename, which finds its word in any layout. */
const REPLACES_WORD = /\bsed (?:-\S+ |'' )+(["']?)s([/|#])[\w.\\-]+\2[\w./-]*\2g?\1(?=\s|$)(?! -e)/g;

/** `isSure` is false where the line only may edit the file. */
function editedBy(command: string, cwd: string, reformatted: Reformatted[]): { note: Reformatted; isSure: boolean }[] {
  const effects = effectsIfKnown(command.replace(REPLACES_WORD, "true"), cwd) ?? [];
  const paths = effects.flatMap((effect) => (isFileEffect(effect) && effect.kind === "edit" ? effect.path : []));
  const named = new Set(pathsOf(paths).map((path) => realPath(path)));
  const isScripted = INLINE_SCRIPT.test(command) && REPLACES.test(command);
  // After `xargs` it could be any file.
  const mayEdit = (path: string) => paths.some(isUnknown) || (isScripted && command.includes(basename(path)));
  return reformatted
    .filter(({ path }) => named.has(path) || mayEdit(path))
    .map((note) => ({ note, isSure: named.has(note.path) }));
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
  const formattedAgain = recordsInGit(command, event.cwd) ? [] : edited.map(({ note }) => note.path);
  // First, so that each counts as a file that was formatted before.
  noteFiles(event, [...new Set([...authored, ...formattedAgain])], config, warn);
  let left = reformatted;
  for (const { note, isSure } of edited) {
    const file = editedFile(note.path, event.cwd);
    if (!file) continue;
    if (!(await writeBack(file, note.formatted, note.written))) {
      if (isSure) return refusal(file.label);
      continue;
    }
    left = left.filter((other) => other !== note);
    setReformatted(event, left);
  }
  return undefined;
}
