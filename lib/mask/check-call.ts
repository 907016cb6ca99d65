// The part of masking that runs as a hook, and so holds also when the mod is not loaded.
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { editedFile } from "./placeholder.ts";

/** A line without one of these spells out no text and copies no file. */
const MAY_WRITE_TEXT = /(?<![\d&])>(?!&| ?\/dev\/null)|\b(?:tee|cp|mv|install|rsync|sed|perl)\b/;

/** Stops a call that holds a placeholder, and asks before a secret goes into a file that git would track. */
export async function checkCallForSecrets(
  event: HookEvent<"PreToolUse">,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const { tool_name: tool, tool_input: input } = event;
  const mayWrite = editedFile(tool, input) || (tool === "Bash" && MAY_WRITE_TEXT.test(String(input.command)));
  if (JSON.stringify(input).includes("masked:")) {
    const reason = (await import("./stray-placeholder.ts")).whyPlaceholderStops(event);
    if (reason) return objection(event, "deny", "mask.placeholder", reason);
  }
  try {
    const reason = mayWrite && (await (await import("./tracked-write.ts")).whyWriteLeaks(event));
    return reason ? await objection(event, "ask", "mask.tracked-file", reason) : undefined;
  } catch (error) {
    warn(error);
    return undefined;
  }
}

async function objection(
  { session_id: session, cwd, tool_name: tool, tool_input: input }: HookEvent<"PreToolUse">,
  kind: "deny" | "ask",
  rule: string,
  reason: string,
): Promise<Answer<"PreToolUse">> {
  const { appendLog } = await import("../log.ts");
  appendLog({ kind, session, cwd, tool, call: String(editedFile(tool, input) ?? input.command ?? ""), rule });
  return { permissionDecision: kind, permissionDecisionReason: reason };
}
