// The client runs this as a mod: it calls `register` once, and each hook passes its event on with `next`.
// It refuses a mod in which a function that takes `$` shares its name with a variable, in any bundled file.
import { type Client, type On, type ToolCall, USER_ORIGINS } from "../../mod/client.ts";
import { isSupported } from "../../mod/version.ts";
import { findSecrets, mapStrings, maskText, restore } from "../masking.ts";
import { EDITING_TOOL, editedFile, placeholdersIn, refusal, strayPlaceholder } from "../placeholder.ts";
import { type Knowledge, learn, newKnowledge, refresh, survey } from "./knowledge.ts";
import { maskRow, WITHHELD, withheld } from "./rows.ts";

interface State {
  knowledge: Knowledge;
  /** Resolves to whether this is the mod that masks in this client. */
  started?: Promise<boolean>;
  /** The secrets that the user has sent on purpose in this conversation. */
  spared: Set<string>;
  told: Set<string | undefined>;
}

const SEND_AS_TYPED = /baton:allow/i;
/** The rows of `!` commands and of background tasks, before which no hook here has looked at the files. */
const UNANNOUNCED_DOORS = ["prompt", "command", "delivery"];

/** Of a plugin's mod and an install's, the first one acts: neither could restore the other's placeholders. */
async function claimClient($: Client): Promise<boolean> {
  if (!isSupported((await $.session.version()).version)) return false;
  const client = `${(await $.process.hookEnv()).CLAUDE_PID} `;
  const holder = await $.env.get("BATON_MASK");
  if (holder?.startsWith(client) && holder !== client + $.plugin.root) return false;
  // This also tells the hooks that the mod has loaded.
  await $.env.set("BATON_MASK", client + $.plugin.root);
  return true;
}

async function learnIfClaimed($: Client, { knowledge }: State, claimed: Promise<boolean>): Promise<boolean> {
  if (!(await claimed)) return false;
  await learn($, knowledge);
  return true;
}

async function isActive($: Client, state: State): Promise<boolean> {
  state.started ??= learnIfClaimed($, state, claimClient($));
  return (await state.started) && state.knowledge.isOn;
}

/** The call with its secrets put back, or the reason to stop it. */
async function restored($: Client, knowledge: Knowledge, call: ToolCall): Promise<ToolCall | string> {
  if (placeholdersIn(call).length === 0) return call;
  const file = editedFile(call.tool, call);
  const fileText = file ? await $.fs.read(file).catch(() => "") : "";
  const whole = restore(call, fileText, knowledge);
  const stray = strayPlaceholder(whole, fileText);
  return stray ? refusal(stray, file) : whole;
}

/** A typed token is the guard's to hold back, so only this machine's own values need `baton:allow`. */
function sentOnPurpose($: Client, { values }: Knowledge, prompt: string): string[] {
  const typed = findSecrets(prompt, values).map(({ start, end }) => prompt.slice(start, end));
  const own = SEND_AS_TYPED.test(prompt) ? [] : typed.filter((secret) => values.has(secret));
  if (own[0]) $.ui.log(`Masked ${values.get(own[0])} in your prompt. To send it as typed, add baton:allow.`);
  return typed.filter((secret) => !own.includes(secret));
}

export function register(on: On): void {
  const state: State = { knowledge: newKnowledge(), spared: new Set(), told: new Set() };
  const { knowledge, spared, told } = state;
  let typed: string | undefined;

  on("session.start", async ($, event, next) => {
    // The client goes on starting while the mod learns the secrets.
    const claimed = claimClient($);
    state.started ??= learnIfClaimed($, state, claimed);
    await claimed;
    return next(event);
  });

  on("session.end", async ($, event, next) => {
    spared.clear();
    told.clear();
    if (event.reason === "unload" && (await state.started)) await $.env.set("BATON_MASK", undefined);
    return next(event);
  });

  on("prompt.submit", async ($, event, next) => {
    if (!USER_ORIGINS.includes(event.origin.kind)) return next(event);
    const isFirst = typed === undefined;
    typed = event.text;
    if (!isFirst && (await state.started)) void survey($, knowledge);
    if (!(await isActive($, state))) return next(event);
    await refresh($, knowledge, event.text);
    const added = sentOnPurpose($, knowledge, event.text).filter((secret) => !spared.has(secret));
    for (const secret of added) spared.add(secret);
    // Already here, because the client also records the prompt and makes a title from it.
    const outcome = await next({ ...event, text: maskText(event.text, knowledge, spared) });
    if (outcome.drop !== undefined) for (const secret of added) spared.delete(secret);
    return outcome;
  });

  // The result is masked here too, because the transcript keeps parts of it that the model is not shown.
  on("tool.call", async ($, event, next) => {
    if (!(await isActive($, state))) return next(event);
    const call = await restored($, knowledge, event);
    if (typeof call === "string") return { deny: call };
    const outcome = await next(call);
    await refresh($, knowledge, String(event.command ?? event.file_path ?? ""));
    if (outcome.deny !== undefined || outcome.isError) return outcome;
    const result = mapStrings(outcome.result, (text) => maskText(text, knowledge));
    return result === outcome.result ? outcome : { result, context: outcome.context };
  }).catch((_$, _event, next) => ({
    deny: next.called ? WITHHELD : "Baton (mask) stopped this call, because it failed while checking it.",
  }));

  // Auto mode's classifier is a model too, and would be sent the value that was put back.
  on("tool.judge", { tool: EDITING_TOOL }, async ($, event, next) => {
    const holdsSecret =
      (await isActive($, state)) && mapStrings(event.input, (text) => maskText(text, knowledge)) !== event.input;
    return holdsSecret
      ? { decision: "ask", reason: "Baton (mask): this edit holds a secret, so auto mode cannot check it." }
      : next(event);
  });

  on("session.append", async ($, row, next) => {
    if (row.door === "compaction") told.delete(row.agentId);
    if (row.door === "response" || !(await isActive($, state))) return next(row);
    if (UNANNOUNCED_DOORS.includes(row.door)) await refresh($, knowledge);
    const sparedHere = row.origin.kind === "tool" || row.door === "queue" ? undefined : spared;
    return next(maskRow(row, (text) => maskText(text, knowledge, sparedHere), told));
  }).catch((_$, row, next) => next(withheld(row, typed)));

  // A file that is attached together with a picture keeps its text at `session.append`.
  on("prompt.attachment", async ($, event, next) => {
    if (!(await isActive($, state))) return next(event);
    const text = maskText(event.text, knowledge, spared);
    return next(text === event.text ? event : { ...event, text });
  }).catch((_$, event, next) => next({ ...event, text: WITHHELD }));
}
