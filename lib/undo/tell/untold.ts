// Notices that arose at an event that could not pass them on.
import { readText } from "../../system/read-files.ts";
import { appendText, removeFile } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import { parseObject } from "../../text/json.ts";
import { storePath } from "../store/layout.ts";

interface Untold {
  line: string;
  /** The user has seen it, but Claude has not. */
  isShown: boolean;
}

const untoldPath = (session: string): string => storePath("untold", shortHash(session));

export function keepForLater(session: string, lines: string[], isShown: boolean): void {
  for (const line of lines) appendText(untoldPath(session), `${JSON.stringify({ line, isShown })}\n`);
}

export function takeUntold(session: string): Untold[] {
  const text = readText(untoldPath(session));
  if (text === undefined) return [];
  removeFile(untoldPath(session));
  return text.split("\n").flatMap((line) => (parseObject(line) as Untold | undefined) ?? []);
}
