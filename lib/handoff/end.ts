import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { projectDir } from "../system/standard-folders.ts";
import { currentSession, storeSession } from "./store/session.ts";

/**
 * SessionEnd. At /clear, saving is left to the start that follows at once, which then has nothing to read back.
 * Should that start never come, the conversation is picked up as after a crash.
 */
export async function recordEnd(event: HookEvent<"SessionEnd">, { handoff }: Config, warn: Warn): Promise<void> {
  const session = await currentSession(event);
  storeSession(session);
  if (event.reason !== "clear" || handoff.archive) {
    const saved = await (await import("./save.ts")).endConversation(session, event.reason ?? "other", warn);
    if (saved && handoff.archive) (await import("./archive.ts")).archive(session);
  } else if (event.cwd !== projectDir(event.cwd)) {
    // That start is back in the project's folder, and could not redact the secrets of this one.
    const { readConversation, storeCheckpoint } = await import("./store/conversation.ts");
    storeCheckpoint(readConversation(session));
  }
}
