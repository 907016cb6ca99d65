import { runtime } from "../system/runtime.ts";
import type { JsonObject } from "../text/json.ts";

/** True under `claude -p` and the SDK, where nobody reads along and the last reply is the run's result. */
export function isUnattended(): boolean {
  const attended = runtime.env("CLAUDE_CODE_SESSION_ATTENDED");
  return attended ? attended === "0" : (runtime.env("CLAUDE_CODE_ENTRYPOINT") ?? "").startsWith("sdk-");
}

/** Clients before 2.1.214 do not name themselves, but Baton is registered so that the client is its parent. */
export function clientPid(): number {
  return Number(runtime.env("CLAUDE_PID")) || runtime.parentPid();
}

/** A Claude Code that Copilot has started inherits the variable, but names itself and sends no timestamp. */
export const isFromCopilot = (payload: JsonObject): boolean =>
  Boolean(runtime.env("COPILOT_CLI")) && ("timestamp" in payload || !runtime.env("CLAUDE_PID"));
