// The part of masking that runs as a hook. Most of it holds also when the mod is not loaded.
import type { Answer } from "../contract/answers.ts";
import { isMaskModLoaded, wasMaskModUnloaded } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { editedPath } from "../contract/tools.ts";
import { resolve } from "../deps/path.ts";
import { runtime } from "../system/runtime.ts";
import { asString } from "../text/json.ts";
import type { Concern, Objection } from "./objection.ts";

type Event = HookEvent<"PreToolUse">;

const REDIRECTS = /(?<![2&])>(?!&| ?\/dev\/null)|\btee\b/;
const COPIES = /(?:^|[;&|(\n]\s*|sudo |git )(?:cp|mv|install|rsync) /;

const UNLOADED =
  "Claude Code unloaded its mod when its files went, as on an older branch. Tool output is not masked for the rest of this turn.";

const modSaw = (concern: Concern): boolean => runtime.env("BATON_MASK_IN_CALL")?.includes(concern) === true;

/** Finding this machine's secrets takes longer than all else that is done for a call, so most calls are spared it. */
function mayWriteSecret({ tool_name: tool, tool_input: input }: Event): boolean {
  const mayHoldOne = !isMaskModLoaded() || modSaw("writes");
  if (editedPath(tool, input)) return mayHoldOne;
  if (tool !== "Bash") return false;
  const command = asString(input.command);
  const redirects = REDIRECTS.test(command);
  if (COPIES.test(command) || (redirects && /\bcat +[^\s<>]/.test(command))) return true;
  return mayHoldOne && (/\b(?:sed|perl) /.test(command) || (redirects && /\b(?:echo|print|cat|tee)/.test(command)));
}

async function objectionToWrite(event: Event): Promise<Objection | undefined> {
  const file = modSaw("edits") && editedPath(event.tool_name, event.tool_input);
  const blind = file && (await (await import("./blind-edit.ts")).objectionToBlindEdit(event, resolve(event.cwd, file)));
  if (blind) return blind;
  return mayWriteSecret(event) ? (await import("./tracked-write.ts")).objectionToTrackedWrite(event) : undefined;
}

/** Objects to a call that holds a placeholder, would destroy a secret, or puts one into a file that git would track. */
export async function checkCallForSecrets(event: Event, warn: Warn): Promise<Answer<"PreToolUse"> | undefined> {
  const { session_id: session, cwd, tool_name: tool, tool_input: input } = event;
  if (wasMaskModUnloaded()) warn(UNLOADED);
  const stray =
    JSON.stringify(input).includes("masked:") && (await import("./stray-placeholder.ts")).objectionToPlaceholder(event);
  const objection = stray || (await objectionToWrite(event).catch((error) => void warn(error)));
  if (!objection) return undefined;
  const { kind, rule, reason } = objection;
  const { appendLog } = await import("../log.ts");
  appendLog({ kind, session, cwd, tool, call: String(editedPath(tool, input) ?? input.command ?? ""), rule });
  return { permissionDecision: kind, permissionDecisionReason: reason };
}
