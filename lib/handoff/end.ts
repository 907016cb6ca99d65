import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { endConversation } from "./save.ts";
import { readConversation } from "./store/conversation.ts";
import { currentSession, storeSession } from "./store/session.ts";

/**
 * SessionEnd. At /clear, saving is left to the start that follows at once, which then has nothing to read back.
 * Should that start never come, the conversation is picked up as after a crash.
 * The launcher starts no runtime for a /clear whose conversation is on record.
 */
export async function recordEnd(event: HookEvent<"SessionEnd">, config: Config, warn: Warn): Promise<void> {
  const session = await currentSession(event);
  storeSession(session);
  if (event.reason !== "clear") await endConversation(readConversation(session), event.reason ?? "other", config, warn);
}
