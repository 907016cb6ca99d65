// What happens to a tool's result on its way out.
import { isEditTool } from "../../contract/tools.ts";
import type { Client, Outcome, ToolCall } from "../../mod/client.ts";
import { mapStrings, maskText } from "../masking.ts";
import { maskedNamesIn, refusal, strayPlaceholder } from "../placeholder.ts";
import { isActive, type State } from "./activation.ts";
import { WRITING_TOOLS } from "./inputs.ts";
import { refreshKnownPlaces, survey, surveyInBackground } from "./knowledge.ts";
import { explain } from "./rows.ts";

/** An output that shows a line of a dotenv file, or a label and then a value with a digit. */
const SHOWS_SETTING = [
  /(?<!\w)\.env\b|(?:^|[\s:-])[A-Z][A-Z\d_]{2,60} ?= ?["']?[^\s"']{8}/,
  /(?:token|secret|key|pass)\w{0,40}["']? ?[:=] ?["']?(?=[^\s"'(]{0,100}\d)[^\s"'(]{8}/i,
];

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

  // A command or the user can leave a secret file in any folder, and a search finds it without naming it.
  const isCommand = call.tool === "Bash";
  const mayHaveWritten = isCommand && !outcome.isReadOnly;
  const isUrgent = (isCommand || call.tool === "Grep") && SHOWS_SETTING.some((shape) => shape.test(outcome.text ?? ""));
  // An edit shows only a file that Claude has read, so the search that follows a command cannot matter to it.
  if (!isEditTool(call.tool)) await knowledge.background;
  const hasSurveyed = await refreshKnownPlaces(
    $,
    knowledge,
    String(call.command ?? call.file_path ?? ""),
    !call.file_path,
  );
  if (isUrgent && !hasSurveyed) await survey($, knowledge);
  else if (mayHaveWritten && !hasSurveyed) surveyInBackground($, knowledge);

  if (outcome.deny !== undefined || outcome.isError) return outcome;
  const result = mapStrings(outcome.result, (text) => maskText(text, knowledge));
  const shown = maskText(outcome.text ?? "", knowledge);
  if (result === outcome.result && shown !== (outcome.text ?? "")) throw new Error("A secret is outside the result.");
  await explain($, state.told, maskedNamesIn(shown), call.agentId);
  return result === outcome.result ? outcome : { result, context: outcome.context };
}
