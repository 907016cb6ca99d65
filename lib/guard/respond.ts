// What follows a verdict: the log, the way past, and the answer.
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { editedPath } from "../contract/tools.ts";
import { appendLog } from "../log.ts";
import { messageOf } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { asString } from "../text/json.ts";
import { keyOf, noteStopped, takeGrant } from "./allow-once.ts";
import type { Objection } from "./judge/index.ts";
import { printable, reasonFor, waysPast } from "./objection.ts";

/** One hook may ask about a call twice, for the guard and for undo. The user has allowed it for both. */
const allowed = new WeakSet<object>();

export async function respond(
  event: HookEvent<"PreToolUse"> | HookEvent<"PreSkillShellCommand">,
  objections: Objection[],
): Promise<Answer<"PreToolUse"> | undefined> {
  const { tool_name: tool, tool_input: input, cwd, session_id: session } = event;
  const call = asString(input.command ?? editedPath(tool, input) ?? input.file_path ?? input.path ?? input.pattern);
  const [first] = objections;
  if (!first) return void appendLog({ kind: "pass", session, cwd, tool, call });

  const key = await keyOf(tool, input, cwd);
  const { rule, verdict } = first;
  let offersWayPast = true;
  try {
    if (allowed.has(event) || (await takeGrant(session, key, event.transcript_path))) {
      allowed.add(event);
      return void appendLog({ kind: "allowed", session, cwd, tool, call, rule });
    }
    noteStopped(session, { key, call: `${tool}: ${printable(call)}`, rule });
  } catch (error) {
    // The objection stands even where the state cannot be written.
    appendLog({
      kind: "error",
      event: "PreToolUse",
      session,
      message: `baton:allow is not offered: ${messageOf(error)}`,
    });
    offersWayPast = false;
  }
  appendLog({ kind: verdict, session, cwd, tool, call, rule });
  const isAsked =
    verdict === "ask" && runtime.env("CLAUDE_CODE_SESSION_ATTENDED") === "1" && event.permission_mode !== "dontAsk";
  const ways = offersWayPast ? waysPast(first, isAsked) : "";
  return {
    permissionDecision: verdict,
    permissionDecisionReason: `${reasonFor(objections)}${ways && `\nFor the user: ${ways}`}`,
    // Of the reason for a denial, the client shows the user only the start.
    systemMessage: verdict === "deny" && ways ? `Baton: ${ways}` : undefined,
  };
}
