// What happens to a tool's result on its way out.

import type { Client, Outcome, ToolCall } from "../../mod/client.ts";
import { maskStrings, maskText } from "../masking.ts";
import { maskedNamesIn, refusal, strayPlaceholder } from "../placeholder.ts";
import { isActive, type State } from "./activation.ts";
import { catchUpFor, noteCommand, showsSetting } from "./after-commands.ts";
import { WRITING_TOOLS } from "./inputs.ts";
import { refresh, survey } from "./knowledge.ts";
import { explain } from "./rows.ts";

/** The whole result is masked, because the transcript keeps parts of it that the model is not shown. */
export async function maskResult(
  $: Client,
  state: State,
  call: ToolCall,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  if (!(await isActive($, state))) return run();
  const { knowledge } = state;
  // Edits and commands have been checked for placeholders on their way in.
  const stray = !WRITING_TOOLS.includes(call.tool) && strayPlaceholder(call, "");
  if (stray) return { deny: refusal(stray, undefined) };
  const outcome = await run();

  const text = outcome.text ?? "";
  const isCommand = call.tool === "Bash";
  if (isCommand && !outcome.isReadOnly) noteCommand($, knowledge);
  const hasSurveyed = await refresh($, knowledge, String(call.command ?? call.file_path ?? ""), !call.file_path);
  // The user too can leave a secret file in any folder, and a search shows it without naming it.
  if (!hasSurveyed && (isCommand || call.tool === "Grep") && showsSetting(text)) await survey($, knowledge);
  await catchUpFor($, knowledge, text);

  if (outcome.deny !== undefined || outcome.isError) return outcome;
  const result = maskStrings(outcome.result, knowledge);
  const shown = maskText(text, knowledge);
  if (result === outcome.result && shown !== text) throw new Error("A secret is outside the result.");
  await explain($, state.told, maskedNamesIn(shown), call.agentId);
  return result === outcome.result ? outcome : { result, context: outcome.context };
}
