// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and an Edit spells the
// text, as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { withLf, withoutBom } from "../system/read-files.ts";
import { noteFiles } from "./before-bash.ts";
import { type EditedFile, editedFile, exactText } from "./edited-file.ts";
import { noteVisit } from "./last-visit.ts";
import { type Batch, type Reformatted, reformattedFiles, setReformatted } from "./reformatted-notes.ts";
import type { Reliance } from "./reliance.ts";
import { writeBack } from "./write-back.ts";

interface EditCall {
  tool_use_id?: string;
  file_path: string;
  old_string: string;
}

const refusal = (label: string): Answer<"PreToolUse"> => ({
  permissionDecision: "deny",
  permissionDecisionReason:
    `Baton (format): ${label} was reformatted between your edits in this reply, so this command's line numbers and ` +
    "patterns may no longer fit. It was not run. Look at the file, then send it again.",
});

/** What has been added at the end stays. False where something has changed the formatted text itself. */
async function takeBack(file: EditedFile, { written, formatted }: Reformatted): Promise<boolean> {
  const now = exactText(file) ?? "";
  const added = now.slice(formatted.length);
  // The formatter may have ended the last line, and what was added must not join that line.
  const lineEnd = added && !written.endsWith("\n") ? (/\r?\n$/.exec(formatted)?.[0] ?? "") : "";
  const text = written + lineEnd + added;
  if (!now.startsWith(formatted) || !(await writeBack(file, now, text))) return false;
  // After Esc or a commit the file stays unformatted. This keeps it from counting as a legacy file at its next edit.
  noteVisit(file, text, { before: withoutBom(formatted) });
  return true;
}

/** `authored` are the files that the line writes. It is refused where a file's layout matters and cannot be put back. */
export async function noteAndTakeBack(
  event: HookEvent<"PreToolUse">,
  { authored, reliance, reformatted }: { authored: string[]; reliance: Reliance; reformatted: Reformatted[] },
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const reliedOn = reformatted.filter(({ path }) => reliance.mayCountOn(path));
  const toFormatAgain = reliance.isRecorded ? [] : reliedOn.map(({ path }) => path);
  // The note is taken while the files are still formatted, or they would count as legacy files when the batch ends.
  noteFiles(event, [...new Set([...authored, ...toFormatAgain])], config, warn);
  // A later command may count on the layout of a copy too.
  const copies = reformatted
    .filter((note) => !reliedOn.includes(note))
    .flatMap((note) => reliance.copiesOf(note.path).map((path) => ({ ...note, path })));
  let left = [...reformatted.filter(({ path }) => !copies.some((copy) => copy.path === path)), ...copies];
  setReformatted(event, left);
  for (const note of reliedOn) {
    const file = editedFile(note.path, event.cwd);
    if (!file) continue;
    if (await takeBack(file, note)) {
      left = left.filter((other) => other !== note);
      setReformatted(event, left);
    } else if (reliance.countsOn(note.path)) return refusal(file.label);
  }
  return undefined;
}

/** Places are counted in letters and digits, which formatting seldom adds or removes. */
function matchesSamePlaces(part: string, { written, formatted }: Reformatted): boolean {
  const gapsIn = (text: string): number[] =>
    withLf(text)
      .split(part)
      .map((between) => between.replace(/\W/g, "").length);
  return gapsIn(written).join() === gapsIn(formatted).join();
}

/** For an Edit whose old text has just been reformatted, so that it would match nowhere, or in another place. */
export async function takeBackForEdit(call: Batch & EditCall & { cwd: string }, config: Config): Promise<void> {
  const { file_path, old_string, cwd } = call;
  const file = editedFile(file_path, cwd);
  const notes = reformattedFiles(call);
  const note = notes.find(({ path, written }) => path === file?.path && withLf(written).includes(old_string));
  if (!file || !note || matchesSamePlaces(old_string, note)) return;
  // If the Edit is refused, this has the file formatted again when the batch ends.
  noteFiles(call, [file.path], config, () => {});
  const others = notes.filter((other) => other !== note);
  if (await takeBack(file, note)) setReformatted(call, others);
}
