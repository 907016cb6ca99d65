// The client runs this as a mod: it calls `register` once, and each hook passes its event on with `next`.
// It refuses a mod in which a function that takes `$` shares its name with a variable, in any bundled file,
// and one whose named hooks are not declared at the top level.

import { EDIT_TOOLS } from "../../contract/tools.ts";
import { type Client, type Hook, type On, type Outcome, type Row, USER_ORIGINS } from "../../mod/client.ts";
import { afterLoad, beforeHooks, beforeRun, forgetEdits } from "../../mod/relay.ts";
import { maskStrings, maskText, secretsIn } from "../masking.ts";
import { maskedNamesIn } from "../placeholder.ts";
import { claimOnce, isActive, learnOnce, markOnce, mayOthersSetResults, type State } from "./activation.ts";
import { catchUpFor } from "./after-commands.ts";
import { unmaskInput, WRITING_TOOLS } from "./inputs.ts";
import { type Knowledge, newKnowledge, refresh, surveyInBackground } from "./knowledge.ts";
import { maskResult } from "./results.ts";
import { explain, maskRow, refreshFor, WITHHELD, withheld } from "./rows.ts";

const SEND_AS_TYPED = /baton:allow/i;
/** Under `claude -p` the first prompt comes right after the start's survey. */
const START_MS = 1000;
// Each event that passes a matcher costs two trips to the mod's thread, so rows that need no masking are left out.
const TEXT_ROWS = {
  door: ["prompt", "command", "delivery", "tool-message", "hook-context", "note", "compaction", "queue"],
  message: { content: { type: ["text", "tool_result"] } },
};
/** `tool.run` has masked every other result, but cannot rewrite an error. */
const FAILED_RESULTS = { door: "tool-result", message: { content: { is_error: true } } };
/** The output of a script that ran in the background belongs to no call. */
const SCRIPT_RESULTS = { door: "tool-result", origin: { tool: "REPL" } };
/** A prompt of plain words need not wait for the secrets to be known. Its row is masked all the same. */
const MAY_HOLD_SECRET = /\S{12}|[\d!@#$%^&*+]/;

/** A typed token is the guard's to hold back, so only this machine's own values need `baton:allow`. */
function sentOnPurpose($: Client, { values }: Knowledge, prompt: string): string[] {
  const found = secretsIn(prompt, values);
  const own = SEND_AS_TYPED.test(prompt) ? [] : found.filter((secret) => values.has(secret));
  if (own[0]) $.ui.log(`Masked ${values.get(own[0])} in your prompt. To send it as typed, add baton:allow.`);
  return found.filter((secret) => !own.includes(secret));
}

const state: State = {
  knowledge: newKnowledge(),
  concerns: new Set(),
  typedByClaude: new Set(),
  told: { agents: new Set(), names: new Set() },
};
const { knowledge, told } = state;
/** The secrets that the user has sent on purpose in this conversation. */
const spared = new Set<string>();
const loadedAt = Date.now();
let typed: string | undefined;

const onRow: Hook<Row> = async ($, row, next) => {
  if (row.door === "compaction") told.agents.delete(row.agentId);
  if (!(await isActive($, state))) return next(row);
  await refreshFor($, knowledge, row, typed);
  const sparedHere = row.origin.kind === "tool" || row.door === "queue" ? undefined : spared;
  const { masked, names } = maskRow(row, (text) => maskText(text, knowledge, sparedHere));
  const stored = await next(masked);
  if (row.message.role && row.door !== "queue") await explain($, told, names, row.agentId, row.door === "prompt");
  return stored;
};
const onFailedRow: Hook<Row> = (_$, row, next) => next(withheld(row, typed));
const failedCall = (hasRun: boolean): Outcome => ({
  deny: hasRun ? WITHHELD : "Baton (mask) stopped this call, because it failed while checking it.",
});

export function register(on: On): void {
  on("session.append", TEXT_ROWS, onRow).catch(onFailedRow);
  on("session.append", FAILED_RESULTS, onRow).catch(onFailedRow);
  on("session.append", SCRIPT_RESULTS, onRow).catch(onFailedRow);

  on("session.start", async ($, event, next) => {
    const outcome = next(event);
    // The client goes on starting meanwhile.
    void learnOnce($, state);
    void markOnce($, state);
    if (await mayOthersSetResults($)) on("session.append", { door: "tool-result" }, onRow).catch(onFailedRow);
    return outcome;
  });

  on("session.load", async ($, event, next) => {
    const outcome = await next(event);
    if (outcome.skip === undefined && (await claimOnce($, state))) await afterLoad($, event);
    return outcome;
  });

  on("session.end", async ($, event, next) => {
    spared.clear();
    told.agents.clear();
    told.names.clear();
    if (event.reason === "unload" && (await state.claimed)) await $.env.set("BATON_MASK", undefined);
    return next(event);
  });

  // A mod whose files go is unloaded between turns, and is not told. By these two marks the hooks can see that.
  on("turn.start", async ($, event, next) => {
    if (await claimOnce($, state)) await $.env.set("BATON_MASK_IDLE_SINCE", undefined);
    return next(event);
  });
  on("turn.complete", async ($, event, next) => {
    if (!event.agentId && (await claimOnce($, state))) await $.env.set("BATON_MASK_IDLE_SINCE", String(Date.now()));
    return next(event);
  });

  on("prompt.submit", async ($, event, next) => {
    const isClaimed = await claimOnce($, state);
    if (!isClaimed || !USER_ORIGINS.includes(event.origin.kind)) return next(event);
    forgetEdits();
    const followsStart = typed === undefined && Date.now() - loadedAt < START_MS;
    typed = event.text;
    if (!followsStart) surveyInBackground($, knowledge);
    if (!MAY_HOLD_SECRET.test(event.text) || !(await isActive($, state))) return next(event);
    await refresh($, knowledge, event.text);
    const added = sentOnPurpose($, knowledge, event.text).filter((secret) => !spared.has(secret));
    for (const secret of added) spared.add(secret);
    // Already here, because the client also records the prompt and makes a title from it.
    const outcome = await next({ ...event, text: maskText(event.text, knowledge, spared) });
    if (outcome.drop !== undefined) for (const secret of added) spared.delete(secret);
    return outcome;
  });

  on("tool.call", { tool: WRITING_TOOLS }, async ($, event, next) => {
    if (await claimOnce($, state)) await beforeHooks($, event);
    return unmaskInput($, state, event, (call) => next(call));
  }).catch((_$, _event, next) => failedCall(next.called));
  // A result that is replaced in `tool.call` would lose what the PreToolUse and PostToolUse hooks had to say.
  on("tool.run", async ($, event, next) => {
    await beforeRun($, event);
    return maskResult($, state, event, () => next(event));
  }).catch((_$, _event, next) => failedCall(next.called));

  // Auto mode's classifier is a model too, and would be sent the value that was put back.
  on("tool.judge", { tool: EDIT_TOOLS }, async ($, event, next) => {
    const holdsSecret = (await isActive($, state)) && maskStrings(event.input, knowledge) !== event.input;
    return holdsSecret
      ? { decision: "ask", reason: "Baton (mask): this edit holds a secret, so auto mode cannot check it." }
      : next(event);
  });

  // Mentioned and changed files, listings and reminders. The client asks for these side by side, and for rows in turn.
  on("prompt.attachment", async ($, event, next) => {
    if (!(await isActive($, state))) return next(event);
    const added = event.type === "environment" ? event.text.search(/additional working director/i) : -1;
    if (added >= 0) await refresh($, knowledge, event.text.slice(added));
    await catchUpFor($, knowledge, event.text);
    const text = maskText(event.text, knowledge, spared);
    await explain($, told, maskedNamesIn(text), event.agentId);
    return next(text === event.text ? event : { ...event, text });
  }).catch((_$, event, next) => next({ ...event, text: WITHHELD }));
}
