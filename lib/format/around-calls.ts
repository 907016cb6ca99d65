// What the event scripts call around a tool call. The rest is loaded only for a call that writes a file.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { asString } from "../text/json.ts";
import { takeNotes } from "./bash-notes.ts";
import { reformattedFiles, setReformatted } from "./reformatted-notes.ts";

/** Whether there may be something to do after this Edit or Write. */
export async function mayFormatEdit({ tool_input, cwd }: HookEvent<"PreToolUse">, config: Config): Promise<boolean> {
  return (await import("./foresee.ts")).mayHaveTool(asString(tool_input.file_path), cwd, config.format);
}

async function beforeEdit(event: HookEvent<"PreToolUse">, config: Config): Promise<undefined> {
  if (reformattedFiles(event).length === 0) return;
  const [file_path, old_string] = [asString(event.tool_input.file_path), asString(event.tool_input.old_string)];
  await (await import("./take-back.ts")).takeBackForEdit({ ...event, file_path, old_string }, config);
}

/** Keeps what the files hold that a line is about to write, and takes back formatting in its way. Seldom, it objects. */
export async function prepareFiles(
  event: HookEvent<"PreToolUse">,
  config: Config,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  if (event.tool_name === "Edit") return beforeEdit(event, config);
  if (event.tool_name !== "Bash") return undefined;
  const { filesAuthored } = await import("../commands/authored.ts");
  const command = asString(event.tool_input.command);
  const authored = filesAuthored(command, event.cwd);
  const reformatted = reformattedFiles(event);
  if (reformatted.length > 0) {
    const reliance = (await import("./reliance.ts")).relianceOf(command, event.cwd);
    return (await import("./take-back.ts")).noteAndTakeBack(event, { authored, reliance, reformatted }, config, warn);
  }
  if (authored.length > 0) (await import("./before-bash.ts")).noteFiles(event, authored, config, warn);
  return undefined;
}

/** Formats and lints the files that the batch's command lines wrote. Returns what Claude should hear. */
export async function afterBash(
  event: HookEvent<"PostToolBatch">,
  config: Config,
  warn: Warn,
): Promise<string | undefined> {
  setReformatted(event, []);
  const written = takeNotes(event);
  if (written.length === 0) return undefined;
  // What git has taken in must not change behind the commit's back.
  const gitCall = await lastGitCall(event);
  const files = written.filter(({ lastCall }) => lastCall >= gitCall);
  return (await import("./bash-formatting.ts")).formatWritten(files, event.cwd, config, warn);
}

async function lastGitCall({ tool_calls, cwd }: HookEvent<"PostToolBatch">): Promise<number> {
  const commands = tool_calls.map(({ tool_input }) => asString(tool_input.command));
  if (!commands.slice(1).some((command) => command.includes("git"))) return -1;
  const { recordsInGit } = await import("../commands/authored.ts");
  return commands.findLastIndex((command) => recordsInGit(command, cwd));
}
