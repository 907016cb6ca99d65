// What a file held before Claude's edit, which decides how much of it may be formatted.
import type { HookEvent } from "../contract/events.ts";
import { withLf } from "../system/read-files.ts";
import { asObject, asString } from "../text/json.ts";

/** Empty for a new file, and undefined where it cannot be known. It gets the file's present text. */
export type EarlierText = (now: string) => string | undefined;

function undoEdit({ old_string, new_string }: Record<string, unknown>, now: string): string | undefined {
  const parts = withLf(now).split(withLf(asString(new_string)));
  return new_string && parts.length === 2 ? parts.join(withLf(asString(old_string))) : undefined;
}

/**
 * The client reports the earlier text with its secrets masked. A line such as `KEY = "[masked:KEY:3f9a1c]"` is replaced by
 * the present line that starts and ends as it does, since an edit seldom changes such a line.
 */
function unmasked(earlier: string, now: string): string {
  if (!earlier.includes("[masked:")) return earlier;
  const lines = withLf(now).split("\n");
  const realLine = (masked: string, before: string, after: string) =>
    lines.find((line) => line.startsWith(before) && line.endsWith(after) && line !== before + after) ?? masked;
  return earlier.replace(/^(.+?)\[masked:(?:.*\[masked:)?[^\]]*\](.*)/gm, realLine);
}

export function beforeToolCall({ tool_name, tool_input, tool_response }: HookEvent<"PostToolUse">): EarlierText {
  const { originalFile, type } = asObject(tool_response);
  return (now) => {
    if (typeof originalFile !== "string" && tool_name === "Write") return type === "update" ? undefined : "";
    const text = typeof originalFile === "string" ? unmasked(withLf(originalFile), now) : undoEdit(tool_input, now);
    // The client reports every line end as LF.
    return /^[^\n]*\r\n/.test(now) ? text?.replaceAll("\n", "\r\n") : text;
  };
}
