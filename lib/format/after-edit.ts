// What follows an edit, whichever tool made it.

import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { wasOnlyFormatted } from "../contract/formatted-files.ts";
import { isEditTool } from "../contract/tools.ts";
import { unlessUnwritable } from "../system/errors.ts";
import { modifiedAt } from "../system/read-files.ts";
import { asString } from "../text/json.ts";
import { beforeToolCall, type EarlierText } from "./earlier-text.ts";
import { type EditedFile, editedFile, exactText } from "./edited-file.ts";
import { formatFile } from "./format.ts";
import { noteEdit } from "./reformatted-notes.ts";
import { checkConfiguredRows } from "./rows.ts";
import { lintScript } from "./shellcheck.ts";

const SYNTAX_ERROR = / could not parse |SC1\d{3} \(error\)/;
/** Claude reads this only after the last call of its reply. A first edit may open a block that a second one closes. */
const MAY_BE_MENDED = "That is the file right after this edit. If a later edit to it reports no error, it is mended.";

/** What Claude should hear. A step that fails is reported to the user, and the next still runs. */
export async function formatAndLint(
  file: EditedFile,
  earlier: EarlierText,
  { format }: Config,
  warn: Warn,
): Promise<string> {
  const formatted = await formatFile(file, earlier, format).catch(warn);
  // After the formatter, so that the line numbers are those of the file as it now is.
  const linted = await lintScript(file, earlier, format).catch(warn);
  return [formatted, linted].filter(Boolean).join("\n");
}

export async function afterEditTool(
  event: HookEvent<"PostToolUse">,
  config: Config,
  warn: Warn,
): Promise<string | undefined> {
  const file = isEditTool(event.tool_name) && editedFile(asString(event.tool_input.file_path), event.cwd);
  if (!file) return undefined;
  checkConfiguredRows(config.format.formatters, warn);
  const [written, writtenMs] = [exactText(file), modifiedAt(file.path) ?? 0];
  const report = await formatAndLint(file, beforeToolCall(event), config, warn);
  const formatted = report ? exactText(file) : written;
  // The user may have saved the file meanwhile, and that must never be taken back.
  const isOwnDoing = formatted === written || wasOnlyFormatted(file.path, writtenMs, modifiedAt(file.path) ?? 0);
  if (written && formatted && isOwnDoing)
    unlessUnwritable(() => noteEdit(event, { path: file.path, written, formatted }));
  return SYNTAX_ERROR.test(report) ? `${report}\n${MAY_BE_MENDED}` : report;
}
