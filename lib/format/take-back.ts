// Claude writes all the calls of a reply before it hears of any. A `sed` among them counts the lines, and spells the text,
// as they were before an earlier edit of that reply was formatted. So that formatting is taken back until the batch ends.

import { recordsInGit } from "../commands/authored.ts";
import { realPath } from "../commands/disk.ts";
import { type Effect, isFileEffect } from "../commands/effects.ts";
import { effectsIfKnown, pathsOf } from "../commands/line.ts";
import { isUnknown } from "../commands/marks.ts";
import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { basename } from "../deps/path.ts";
import { withoutBom } from "../system/read-files.ts";
import { asString } from "../text/json.ts";
import { noteFiles } from "./before-bash.ts";
import { editedFile } from "./edited-file.ts";
import { noteVisit } from "./last-visit.ts";
import { type Reformatted, setReformatted } from "./reformatted-notes.ts";
import { writeBack } from "./write-back.ts";

const refusal = (label: string): Answer<"PreToolUse"> => ({
  permissionDecision: "deny",
  permissionDecisionReason:
    `Baton (format): ${label} was reformatted between your edits in this reply, so this command's line numbers and ` +
    "patterns may no longer fit. It was not run. Look at the file, then send it again.",
});

/** A script in the line itself. What it does to a file that it names cannot be told. */
const INLINE_SCRIPT =
  /\b(?:python[\d.]*|node|bun|deno|ruby|php|perl) +(?:-[cer] |eval |(?:- *)?<<)|\b(?:ed|ex|patch|git apply) /;
/** Such as a rename, which finds its word in any layout. */
const REPLACES_WORD = /\bsed (?:-\S+ |'' )+(["']?)s([/|#])[\w.\\-]+\2[\w./-]*\2g?\1(?=\s|$)(?! -e)/g;

/** The files that a line edits, and those whose text it puts into another file or under another name. */
function sourcesOf(effect: Effect): string[] {
  if (effect.kind === "save") return effect.origin.kind === "file" ? [effect.origin.path] : [];
  return isFileEffect(effect) && ["edit", "append", "copy", "move"].includes(effect.kind) ? [effect.path] : [];
}

/** Tells whether the line counts on a file's layout. One that only prints, tests or lints it does not. */
function relianceOf(command: string, cwd: string): (path: string) => "sure" | "possible" | undefined {
  const effects = effectsIfKnown(command.replace(REPLACES_WORD, "true"), cwd) ?? [];
  const realPaths = (patterns: string[]) => new Set(pathsOf(patterns).map((path) => realPath(path)));
  const edits = effects.flatMap((effect) => (isFileEffect(effect) && effect.kind === "edit" ? effect.path : []));
  const [edited, sources] = [realPaths(edits), realPaths(effects.flatMap(sourcesOf))];
  // After `xargs` it could be any file.
  const editsAny = edits.some(isUnknown);
  const isScripted = INLINE_SCRIPT.test(command);
  return (path) => {
    if (edited.has(path)) return "sure";
    return editsAny || sources.has(path) || (isScripted && command.includes(basename(path))) ? "possible" : undefined;
  };
}

/** `authored` are the files that the line writes. An edit is refused where something else has changed the formatted text. */
export async function noteAndTakeBack(
  event: HookEvent<"PreToolUse">,
  authored: string[],
  reformatted: Reformatted[],
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const command = asString(event.tool_input.command);
  const relianceOn = relianceOf(command, event.cwd);
  const reliedOn = reformatted.filter(({ path }) => relianceOn(path));
  const formattedAgain = recordsInGit(command, event.cwd) ? [] : reliedOn.map(({ path }) => path);
  // First, so that each counts as a file that was formatted before.
  noteFiles(event, [...new Set([...authored, ...formattedAgain])], config, warn);
  let left = reformatted;
  for (const note of reliedOn) {
    const file = editedFile(note.path, event.cwd);
    if (!file) continue;
    if (!(await writeBack(file, note.formatted, note.written))) {
      if (relianceOn(note.path) === "sure") return refusal(file.label);
      continue;
    }
    // If Esc or a commit leaves it so, its next edit must not take it for a file that was never formatted.
    noteVisit(file, note.written, { before: withoutBom(note.formatted) });
    left = left.filter((other) => other !== note);
    setReformatted(event, left);
  }
  return undefined;
}
