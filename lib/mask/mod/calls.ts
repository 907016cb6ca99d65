// What happens to a tool call on its way in, and to its result on the way out.
import { editedPath } from "../../contract/tools.ts";
import type { Client, Outcome, ToolCall } from "../../mod/client.ts";
import { mapStrings, maskText, restore, secretsIn } from "../masking.ts";
import type { Concern } from "../objection.ts";
import { maskedNamesIn, placeholdersIn, refusal, strayPlaceholder } from "../placeholder.ts";
import { isActive, type State } from "./activation.ts";
import { type Knowledge, refresh, survey, surveyInBackground } from "./knowledge.ts";
import { explain } from "./rows.ts";

/** An output that shows a line of a dotenv file, or a label and then a value with a digit. */
const SHOWS_SETTING = [
  /(?<!\w)\.env\b|(?:^|[\s:-])[A-Z][A-Z\d_]{2,60} ?= ?["']?[^\s"']{8}/,
  /(?:token|secret|key|pass)\w{0,40}["']? ?[:=] ?["']?(?=[^\s"'(]{0,100}\d)[^\s"'(]{8}/i,
];

/** An edit can write one by its value, and a command also by the name of its variable. */
function mayWriteOwnSecret(call: ToolCall, { values }: Knowledge): boolean {
  // Each value is known in its JSON form too.
  const text = JSON.stringify(call);
  const hasVariable = (name: string) => call.tool === "Bash" && text.includes(name.split(".")[0] ?? name);
  return [...values].some(([value, name]) => text.includes(value) || hasVariable(name));
}

/** Tells the PreToolUse hook, which runs inside `run`, what it has to look at. */
async function flagged($: Client, state: State, concerns: Concern[], run: () => Promise<Outcome>): Promise<Outcome> {
  if (concerns.length === 0) return run();
  const publish = () => $.env.set("BATON_MASK_IN_CALL", [...state.concerns].join() || undefined);
  state.concerns.add(concerns);
  try {
    await publish();
    return await run();
  } finally {
    state.concerns.delete(concerns);
    await publish();
  }
}

/** The whole result is masked, because the transcript keeps parts of it that the model is not shown. */
export async function maskCall(
  $: Client,
  state: State,
  given: ToolCall,
  run: (call: ToolCall) => Promise<Outcome>,
): Promise<Outcome> {
  if (!(await isActive($, state))) return run(given);
  const { knowledge, typedByClaude } = state;
  const file = editedPath(given.tool, given);
  const isCommand = given.tool === "Bash";
  const hasPlaceholder = placeholdersIn(given).length > 0;
  // A plain Edit changes only text that Claude has seen.
  const reachesUnseen = hasPlaceholder || given.tool !== "Edit" || given.replace_all;
  const fileText = file && reachesUnseen ? await $.fs.read(file).catch(() => "") : "";
  const call = hasPlaceholder ? restore(given, fileText, knowledge) : given;
  const stray = hasPlaceholder && strayPlaceholder(call, fileText);
  if (stray) return { deny: refusal(stray, file) };

  const concerns: Concern[] = [];
  if ((file || isCommand) && mayWriteOwnSecret(call, knowledge)) concerns.push("writes");
  if (secretsIn(fileText, knowledge.values).some((secret) => !typedByClaude.has(secret))) concerns.push("edits");
  const outcome = await flagged($, state, concerns, () => run(call));

  // A command or the user can leave a secret file in any folder, and a search finds it without naming it.
  const mayHaveWritten = isCommand && !outcome.isReadOnly;
  const isUrgent =
    (isCommand || given.tool === "Grep") && SHOWS_SETTING.some((shape) => shape.test(outcome.text ?? ""));
  const hasSurveyed = await refresh($, knowledge, String(given.command ?? given.file_path ?? ""), !given.file_path);
  if (isUrgent && !hasSurveyed) await survey($, knowledge);
  else if (mayHaveWritten && !hasSurveyed) surveyInBackground($, knowledge);

  if (outcome.deny !== undefined || outcome.isError) return outcome;
  if (file || isCommand)
    for (const secret of secretsIn(JSON.stringify(given), knowledge.values)) typedByClaude.add(secret);
  const result = mapStrings(outcome.result, (text) => maskText(text, knowledge));
  const shown = maskText(outcome.text ?? "", knowledge);
  if (result === outcome.result && shown !== (outcome.text ?? "")) throw new Error("A secret is outside the result.");
  await explain($, state.told, maskedNamesIn(shown), given.agentId);
  return result === outcome.result ? outcome : { result, context: outcome.context };
}
