// The client runs this as a mod: it calls `register` once, and each hook passes its event on with `next`.
// It refuses a mod in which a function that takes `$` shares its name with a variable, in any bundled file.
import { type Client, type On, USER_ORIGINS } from "../../mod/client.ts";
import { findSecrets, mapStrings, maskText } from "../masking.ts";
import { EDITING_TOOL } from "../placeholder.ts";
import { beginOnce, isActive, type State } from "./activation.ts";
import { flagged, restored } from "./calls.ts";
import { type Knowledge, newKnowledge, survey } from "./knowledge.ts";
import { explain, maskRow, type Told, WITHHELD, withheld } from "./rows.ts";
import { refresh } from "./secret-files.ts";

const SEND_AS_TYPED = /baton:allow/i;
/** Before these rows the user may have edited a secret file. After a tool, `tool.call` has looked. */
const AFTER_A_PAUSE = ["prompt", "command", "delivery"];

/** All but Claude's replies and the client's notices, since each row costs a trip to the mod's thread. */
const DOORS = [
  ...AFTER_A_PAUSE,
  "tool-result",
  "tool-message",
  "attachment",
  "hook-context",
  "note",
  "compaction",
  "queue",
];
/** With a picture beside it, the text of these cannot be changed at `session.append`. */
const ATTACHMENTS = ["file", "mcp_resource", "queued_command"];
/** A prompt of plain words need not wait for the secrets to be known. Its row is masked all the same. */
const MAY_HOLD_SECRET = /\S{12}|[\d!@#$%^&*+]/;

/** A typed token is the guard's to hold back, so only this machine's own values need `baton:allow`. */
function sentOnPurpose($: Client, { values }: Knowledge, prompt: string): string[] {
  const typed = findSecrets(prompt, values).map(({ start, end }) => prompt.slice(start, end));
  const own = SEND_AS_TYPED.test(prompt) ? [] : typed.filter((secret) => values.has(secret));
  if (own[0]) $.ui.log(`Masked ${values.get(own[0])} in your prompt. To send it as typed, add baton:allow.`);
  return typed.filter((secret) => !own.includes(secret));
}

export function register(on: On): void {
  const state: State = { knowledge: newKnowledge(), callsWithSecret: 0 };
  const { knowledge } = state;
  /** The secrets that the user has sent on purpose in this conversation. */
  const spared = new Set<string>();
  const told: Told = { agents: new Set(), names: new Set() };
  let typed: string | undefined;

  // The earlier of the two, but a mod that is loaded later hears only the second.
  // The claim is awaited, so that two installed mods take their turns at it.
  on("classic.SessionStart", async ($, event, next) => {
    await beginOnce($, state);
    return next(event);
  });

  on("session.start", async ($, event, next) => {
    await beginOnce($, state);
    return next(event);
  });

  on("session.end", async ($, event, next) => {
    spared.clear();
    told.agents.clear();
    told.names.clear();
    if (event.reason === "unload" && (await state.claimed)) await $.env.set("BATON_MASK", undefined);
    return next(event);
  });

  on("prompt.submit", async ($, event, next) => {
    if (!USER_ORIGINS.includes(event.origin.kind)) return next(event);
    const isFirst = typed === undefined;
    typed = event.text;
    if (!isFirst && (await state.claimed)) survey($, knowledge).catch(() => {});
    if (!MAY_HOLD_SECRET.test(event.text) || !(await isActive($, state))) return next(event);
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
    const outcome = await flagged($, state, call, () => next(call));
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

  on("session.append", { door: DOORS }, async ($, row, next) => {
    if (row.door === "compaction") told.agents.delete(row.agentId);
    if (row.message.content.length === 0 || !(await isActive($, state))) return next(row);
    if (AFTER_A_PAUSE.includes(row.door)) await refresh($, knowledge);
    const sparedHere = row.origin.kind === "tool" || row.door === "queue" ? undefined : spared;
    const { masked, names } = maskRow(row, (text) => maskText(text, knowledge, sparedHere));
    const stored = await next(masked);
    await explain($, told, row, names);
    return stored;
  }).catch((_$, row, next) => next(withheld(row, typed)));

  on("prompt.attachment", { type: ATTACHMENTS }, async ($, event, next) => {
    if (!(await isActive($, state))) return next(event);
    const text = maskText(event.text, knowledge, spared);
    return next(text === event.text ? event : { ...event, text });
  }).catch((_$, event, next) => next({ ...event, text: WITHHELD }));
}
