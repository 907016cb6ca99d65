// What happens to a tool call on its way in.
import type { Client, Outcome, ToolCall } from "../../mod/client.ts";
import { mentionsOwnSecret, restore } from "../masking.ts";
import { editedFile, placeholdersIn, refusal, strayPlaceholder } from "../placeholder.ts";
import type { State } from "./activation.ts";
import type { Knowledge } from "./knowledge.ts";

/** The call with its secrets put back, or the reason to stop it. */
export async function restored($: Client, knowledge: Knowledge, call: ToolCall): Promise<ToolCall | string> {
  if (placeholdersIn(call).length === 0) return call;
  const file = editedFile(call.tool, call);
  const fileText = file ? await $.fs.read(file).catch(() => "") : "";
  const whole = restore(call, fileText, knowledge);
  const stray = strayPlaceholder(whole, fileText);
  return stray ? refusal(stray, file) : whole;
}

/** Tells the PreToolUse hook, which runs inside `run`, that it has to look at where this call writes. */
export async function flagged($: Client, state: State, call: ToolCall, run: () => Promise<Outcome>): Promise<Outcome> {
  if (!mentionsOwnSecret(call, state.knowledge.values)) return run();
  state.callsWithSecret++;
  try {
    await $.env.set("BATON_MASK_IN_CALL", "1");
    return await run();
  } finally {
    if (--state.callsWithSecret === 0) await $.env.set("BATON_MASK_IN_CALL", undefined);
  }
}
