// What the command hooks know of the mod. It speaks to them through the client's environment.
import type { Config } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { Answer } from "../contract/answers.ts";
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import { runtime } from "../system/runtime.ts";

type Start = Answer<"SessionStart"> | undefined;

/** True when this very client has loaded the mod, which then sees to the notes. */
export function isOnAutopilot({ features }: Config): boolean {
  return runtime.env("BATON_AUTOPILOT") === String(clientPid()) && isEnabled("autopilot", features);
}

/** After a /clear of autopilot's, the one line about the restored handoff is autopilot's. */
export function announced({ source }: HookEvent<"SessionStart">, restored: Start): Start {
  const systemMessage = source === "clear" && runtime.env("BATON_AUTOPILOT_LINE");
  return systemMessage && restored?.additionalContext ? { ...restored, systemMessage } : restored;
}
