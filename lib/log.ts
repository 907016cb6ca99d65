import { join } from "./deps/path.ts";
import { redact } from "./secrets/redact.ts";
import { readText } from "./system/read-files.ts";
import { runtime } from "./system/runtime.ts";
import { stateDir } from "./system/standard-folders.ts";
import { appendText } from "./system/write-files.ts";
import { parseObject } from "./text/json.ts";
import { clip } from "./text/shorten.ts";

const FILE_LIMIT = 1_000_000;
const FIELD_LIMIT = 2000;

/** Oldest first. */
const logPaths = (): [string, string] => [join(stateDir(), "log.1.jsonl"), join(stateDir(), "log.jsonl")];

/** Adds one redacted line. A log that cannot be written never fails the hook. */
export function appendLog(fields: Record<string, string>): void {
  const safe = Object.entries({
    project: runtime.env("CLAUDE_PROJECT_DIR") || (runtime.env("BATON_CALLER_DIR") ?? ""),
    ...fields,
  }).map(([key, value]) => [key, clip(redact(value), FIELD_LIMIT)]);
  try {
    const [older, current] = logPaths();
    if ((runtime.stat(current)?.size ?? 0) > FILE_LIMIT) runtime.rename(current, older);
    appendText(current, `${JSON.stringify({ time: new Date().toISOString(), ...Object.fromEntries(safe) })}\n`);
  } catch {}
}

export type LogEntry = Partial<Record<string, string>>;

/** Oldest first. A line that a full disk cut short is left out. */
export function readLog(): LogEntry[] {
  const lines = logPaths().flatMap((path) => (readText(path) ?? "").split("\n"));
  return lines.map(parseObject).filter((entry) => entry !== undefined) as LogEntry[];
}
