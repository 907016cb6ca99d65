// The part of masking that runs as a hook, and so holds also when the mod is not loaded.
import type { Answer } from "../contract/answers.ts";
import { isMaskModLoaded } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { runtime } from "../system/runtime.ts";
import { asString } from "../text/json.ts";
import { editedFile } from "./placeholder.ts";

const REDIRECTS = /(?<![2&])>(?!&| ?\/dev\/null)|\btee\b/;
const COPIES = /(?:^|[;&|(\n]\s*|sudo |git )(?:cp|mv|install|rsync) /;

/** Finding this machine's secrets takes longer than all else that is done for a call, so most calls are spared it. */
function mayWriteSecret(tool: string, input: Record<string, unknown>): boolean {
  const mayHoldOne = !isMaskModLoaded() || Boolean(runtime.env("BATON_MASK_IN_CALL"));
  if (editedFile(tool, input)) return mayHoldOne;
  const command = tool === "Bash" ? asString(input.command) : "";
  const redirects = REDIRECTS.test(command);
  if (COPIES.test(command) || (redirects && /\bcat +[^\s<>]/.test(command))) return true;
  return mayHoldOne && (/\b(?:sed|perl) /.test(command) || (redirects && /\b(?:echo|print|cat|tee)/.test(command)));
}

/** Stops a call that holds a placeholder, and asks before a secret goes into a file that git would track. */
export async function checkCallForSecrets(
  event: HookEvent<"PreToolUse">,
  warn: Warn,
): Promise<Answer<"PreToolUse"> | undefined> {
  const { tool_name: tool, tool_input: input } = event;
  if (JSON.stringify(input).includes("masked:")) {
    const reason = (await import("./stray-placeholder.ts")).whyPlaceholderStops(event);
    if (reason) return objection(event, "deny", "mask.placeholder", reason);
  }
  try {
    const reason = mayWriteSecret(tool, input) && (await (await import("./tracked-write.ts")).whyWriteLeaks(event));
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
