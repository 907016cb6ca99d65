// What the event scripts call around a tool call. The rest is loaded only for a call that writes a file.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { asString } from "../text/json.ts";
import { notedFiles, removeNotes } from "./bash-notes.ts";
import { reformattedFiles, setReformatted } from "./reformatted-notes.ts";

/** Whether there may be something to do after this Edit or Write. */
export async function mayFormatEdit({ tool_input, cwd }: HookEvent<"PreToolUse">, config: Config): Promise<boolean> {
  return (await import("./foresee.ts")).mayHaveTool(asString(tool_input.file_path), cwd, config.format);
}

/** Keeps what the files hold that the line is about to write. Seldom, it objects. */
export async function beforeBash(
  event: HookEvent<"PreToolUse">,
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  if (event.tool_name !== "Bash") return undefined;
  const { filesAuthored } = await import("../commands/authored.ts");
  const paths = filesAuthored(asString(event.tool_input.command), event.cwd);
  if (paths.length > 0) (await import("./before-bash.ts")).noteFiles(event, paths, config, warn);
  // After that note, by which the file counts as one that was formatted before.
  const reformatted = reformattedFiles(event);
  return reformatted.length > 0 ? (await import("./take-back.ts")).takeBackFormatting(event, reformatted) : undefined;
}

/** Formats and lints the files that the batch's command lines wrote. Returns what Claude should hear. */
export async function afterBash(
  event: HookEvent<"PostToolBatch">,
  config: Config,
  warn: Warn,
): Promise<string | undefined> {
  setReformatted(event, []);
  try {
    const files = notedFiles(event);
    if (files.length === 0) return undefined;
    return await (await import("./bash-formatting.ts")).formatWritten(files, event.cwd, config, warn);
  } finally {
    removeNotes(event);
  }
}
