import { isMachineMade } from "../text/client-prompts.ts";
import { asObject, asObjects, asString, type JsonObject } from "../text/json.ts";
import type { ToolResult } from "./entry.ts";
import { withoutWrappers } from "./user-text.ts";

const REFUSAL =
  /^(?:The user doesn't want to|\[Request interrupted|Permission for this tool use was denied.*The user said:)/;
const FEEDBACK = /(?:[Tt]he user said:|reason for the rejection:)\s*(.*?)(?:\n\nNote: .*)?$/s;

/** The text blocks of a message or result, whose content is a string or a list of blocks. */
export function textBlocks(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return asObjects(content).flatMap((block) => (block.type === "text" ? [asString(block.text)] : []));
}

function outcomeOfError(output: string, record: JsonObject): ToolResult["outcome"] {
  // Otherwise the client records Esc just as it does a refusal.
  if (record.toolCallEnded === "stopped_during_run") return "stopped";
  // Under `-p` nobody is asked, and yet a call that needs a yes counts as rejected by the user. Only its text differs.
  const isRejected = (record.toolDenialKind ?? "user-rejected") === "user-rejected";
  if (isRejected && (REFUSAL.test(output) || record.userFeedback)) return "refused";
  if (output.startsWith("<tool_use_error>")) return "invalid";
  if (record.toolDenialKind) return "blocked";
  if (/^(?:Error: )?(?:Exit code -?\d|Command timed out)/.test(output)) return "failed";
  // Before 2.0 a failed command had no marker, so it is the denials that must be recognised.
  const isUnmarked = !/^(?:[2-9]|\d\d)/.test(asString(record.version));
  return isUnmarked && !/^.{0,80}(?:\bhook\b|requested permissions|^Permission to use)/.test(output)
    ? "failed"
    : "blocked";
}

export function toolResult(block: JsonObject, record: JsonObject): ToolResult {
  const raw = textBlocks(block.content).join("\n");
  const output = block.is_error === true ? withoutWrappers(raw) : raw;
  const outcome = block.is_error === true ? outcomeOfError(output, record) : "ok";
  const feedback = outcome === "refused" ? asString(record.userFeedback) || (FEEDBACK.exec(output)?.[1] ?? "") : "";
  return {
    kind: "result",
    id: asString(block.tool_use_id),
    outcome,
    output,
    feedback: isMachineMade(feedback) ? "" : feedback,
    details: asObject(record.toolUseResult),
  };
}
