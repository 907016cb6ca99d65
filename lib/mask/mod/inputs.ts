// What happens to an edit or a command on its way in.
import { EDIT_TOOLS, editedPath } from "../../contract/tools.ts";
import type { Client, Outcome, ToolCall } from "../../mod/client.ts";
import { restore, secretsIn } from "../masking.ts";
import type { Concern } from "../objection.ts";
import { placeholdersIn, refusal, strayPlaceholder } from "../placeholder.ts";
import { isActive, type State } from "./activation.ts";
import type { Knowledge } from "./knowledge.ts";

export const WRITING_TOOLS = [...EDIT_TOOLS, "Bash"];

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

/** Puts back the values of the edited file's placeholders, and stops a call that holds any other. */
export async function unmaskInput(
  $: Client,
  state: State,
  given: ToolCall,
  run: (call: ToolCall) => Promise<Outcome>,
): Promise<Outcome> {
  if (!(await isActive($, state))) return run(given);
  const { knowledge, typedByClaude } = state;
  const file = editedPath(given.tool, given);
  const hasPlaceholder = placeholdersIn(given).length > 0;
  // A plain Edit changes only text that Claude has seen.
  const reachesUnseen = hasPlaceholder || given.tool !== "Edit" || given.replace_all;
  const fileText = file && reachesUnseen ? await $.fs.read(file).catch(() => "") : "";
  const call = hasPlaceholder ? restore(given, fileText, knowledge) : given;
  const stray = hasPlaceholder && strayPlaceholder(call, fileText);
  if (stray) return { deny: refusal(stray, file) };

  const concerns: Concern[] = [];
  if (mayWriteOwnSecret(call, knowledge)) concerns.push("writes");
  if (secretsIn(fileText, knowledge.values).some((secret) => !typedByClaude.has(secret))) concerns.push("edits");
  const outcome = await flagged($, state, concerns, () => run(call));
  if (outcome.deny === undefined && !outcome.isError)
    for (const secret of secretsIn(JSON.stringify(given), knowledge.values)) typedByClaude.add(secret);
  return outcome;
}
