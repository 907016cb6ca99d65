// Formats the files that command lines wrote, a few at a time, within the time that the client gives a hook.

import type { Config } from "../config/load.ts";
import type { Warn } from "../contract/features.ts";
import { readText, withLf } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { clip } from "../text/shorten.ts";
import { plural } from "../text/wording.ts";
import { formatAndLint } from "./after-edit.ts";
import type { NotedFile } from "./bash-notes.ts";
import { editedFile, SIZE_LIMIT } from "./edited-file.ts";

const AT_ONCE = 4;
const BUDGET_MS = 60_000;
/** Leaves room for what other features tell Claude of the same batch. */
const MOST_CHARACTERS = 7000;

export async function formatWritten(noted: NotedFile[], cwd: string, config: Config, warn: Warn): Promise<string> {
  const deadline = Date.now() + BUDGET_MS;
  const waiting = [...noted];
  const reports = new Map<string, string>();
  async function work(): Promise<void> {
    while (Date.now() < deadline) {
      const next = waiting.shift();
      if (!next) return;
      const file = editedFile(next.path, cwd);
      const size = (file && runtime.stat(file.path)?.size) ?? 0;
      if (!file || size === 0 || size > SIZE_LIMIT) continue;
      // The command may have been refused, have matched nothing, or have changed the line ends on purpose.
      if (withLf(readText(file.path) ?? "") === withLf(next.earlier)) continue;
      reports.set(next.path, await formatAndLint(file, () => next.earlier, config, warn));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (waiting.length > 0)
    warn(`a minute was not enough for all that a command wrote: ${plural(waiting.length, "file")} left.`);
  return clip(noted.flatMap(({ path }) => reports.get(path) || []).join("\n"), MOST_CHARACTERS);
}
