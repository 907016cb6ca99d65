// The client runs this as a mod: it calls `register` once, and each hook passes its event on with `next`.
// It refuses a mod in which a function that takes `$` shares its name with a variable, in any bundled file.
import { EDIT_TOOLS } from "../../contract/tools.ts";
import { type Client, type On, USER_ORIGINS } from "../../mod/client.ts";
import { mapStrings, maskText, secretsIn } from "../masking.ts";
import { claimOnce, isActive, learnOnce, markOnce, type State } from "./activation.ts";
import { failedCall, maskCall } from "./calls.ts";
import { type Knowledge, newKnowledge, refresh, surveyInBackground } from "./knowledge.ts";
import { WORTH_JUDGING } from "./mentions.ts";
import { explain, maskRow, refreshFor, type Told, WITHHELD, withheld } from "./rows.ts";

const SEND_AS_TYPED = /baton:allow/i;
/** Under `claude -p` the first prompt comes right after the start's survey. */
const FRESH_MS = 1000;
/** All but Claude's replies and the client's notices, since each row costs two trips to the mod's thread. */
const DOORS = [
  "prompt",
  "command",
  "delivery",
  "tool-result",
  "tool-message",
  "attachment",
  "hook-context",
  "note",
  "compaction",
  "queue",
];
/** Each hook that prints nothing leaves a row with no text. */
const HAS_TEXT = { content: { type: ["text", "tool_result"] } };
/** For other files, masking a Read's row is enough: the client cuts its record to fit. A notebook's record holds more. */
const READS = [...WORTH_JUDGING, /\.ipynb$|masked:/i];
/** With a picture beside it, the text of these cannot be changed at `session.append`. */
const ATTACHMENTS = ["file", "mcp_resource", "queued_command"];
/** A prompt of plain words need not wait for the secrets to be known. Its row is masked all the same. */
const MAY_HOLD_SECRET = /\S{12}|[\d!@#$%^&*+]/;

/** A typed token is the guard's to hold back, so only this machine's own values need `baton:allow`. */
function sentOnPurpose($: Client, { values }: Knowledge, prompt: string): string[] {
  const typed = secretsIn(prompt, values);
  const own = SEND_AS_TYPED.test(prompt) ? [] : typed.filter((secret) => values.has(secret));
  if (own[0]) $.ui.log(`Masked ${values.get(own[0])} in your prompt. To send it as typed, add baton:allow.`);
  return typed.filter((secret) => !own.includes(secret));
}

export function register(on: On): void {
  const state: State = { knowledge: newKnowledge(), concerns: new Set(), typedByClaude: new Set() };
  const { knowledge } = state;
  /** The secrets that the user has sent on purpose in this conversation. */
  const spared = new Set<string>();
  const told: Told = { agents: new Set(), names: new Set() };
  const loadedAt = Date.now();
  let typed: string | undefined;

  // The client goes on starting meanwhile. A mod that is loaded later learns at its first event.
  on("classic.SessionStart", ($, event, next) => {
    const outcome = next(event);
    void learnOnce($, state);
    void markOnce($, state);
    return outcome;
  });

  on("session.end", async ($, event, next) => {
    spared.clear();
    told.agents.clear();
    told.names.clear();
    if (event.reason === "unload" && (await state.claimed)) await $.env.set("BATON_MASK", undefined);
    return next(event);
  });

  on("prompt.submit", async ($, event, next) => {
    const isClaimed = await claimOnce($, state);
    if (!isClaimed || !USER_ORIGINS.includes(event.origin.kind)) return next(event);
    const isFresh = typed === undefined && Date.now() - loadedAt < FRESH_MS;
    typed = event.text;
    if (!isFresh) surveyInBackground($, knowledge);
    if (!MAY_HOLD_SECRET.test(event.text) || !(await isActive($, state))) return next(event);
    await refresh($, knowledge, event.text);
    const added = sentOnPurpose($, knowledge, event.text).filter((secret) => !spared.has(secret));
    for (const secret of added) spared.add(secret);
    // Already here, because the client also records the prompt and makes a title from it.
    const outcome = await next({ ...event, text: maskText(event.text, knowledge, spared) });
    if (outcome.drop !== undefined) for (const secret of added) spared.delete(secret);
    return outcome;
  });

  on("tool.call", { tool: /^(?!Read$)/ }, ($, event, next) => maskCall($, state, event, (call) => next(call))).catch(
    (_$, _event, next) => failedCall(next.called),
  );

  on("tool.call", { tool: "Read", file_path: READS }, ($, event, next) =>
    maskCall($, state, event, (call) => next(call)),
  ).catch((_$, _event, next) => failedCall(next.called));

  // Auto mode's classifier is a model too, and would be sent the value that was put back.
  on("tool.judge", { tool: EDIT_TOOLS }, async ($, event, next) => {
    const holdsSecret =
      (await isActive($, state)) && mapStrings(event.input, (text) => maskText(text, knowledge)) !== event.input;
    return holdsSecret
      ? { decision: "ask", reason: "Baton (mask): this edit holds a secret, so auto mode cannot check it." }
      : next(event);
  });

  on("session.append", { door: DOORS, message: HAS_TEXT }, async ($, row, next) => {
    if (row.door === "compaction") told.agents.delete(row.agentId);
    if (!(await isActive($, state))) return next(row);
    await refreshFor($, knowledge, row, typed);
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
