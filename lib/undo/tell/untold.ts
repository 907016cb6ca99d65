// Notices that arose at an event that could not pass them on.
import { clientPid } from "../../contract/client.ts";
import { pendingPath } from "../../contract/pending.ts";
import { exists, readText } from "../../system/read-files.ts";
import { appendText, claim, removeFile } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { storePath } from "../store/layout.ts";

interface Untold {
  line: string;
  /** The user has seen it, but Claude has not. */
  isShown: boolean;
}

const untoldPath = (session: string): string => storePath("untold", shortHash(session));

/** Has the launcher start the hook after the next tool call. */
const reminderPath = (): string => pendingPath(clientPid(), "undo", "untold");

export function keepForLater(session: string, lines: string[], isShown: boolean): void {
  for (const line of lines) appendText(untoldPath(session), `${JSON.stringify({ line, isShown })}\n`);
  if (lines.length > 0) claim(reminderPath());
}

export function takeUntold(session: string): Untold[] {
  if (exists(reminderPath())) removeFile(reminderPath());
  const text = readText(untoldPath(session));
  if (text === undefined) return [];
  removeFile(untoldPath(session));
  return text.split("\n").flatMap((line) => (parseObject(line) as Untold | undefined) ?? []);
}
