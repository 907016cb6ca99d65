import { join } from "../deps/path.ts";
import { appendLog } from "../log.ts";
import { shortText } from "../secrets/short-text.ts";
import { runtime } from "../system/runtime.ts";
import { tempDir } from "../system/standard-folders.ts";
import { claim } from "../system/write-files.ts";
import { shortHash } from "../text/hash.ts";

interface Occasion {
  event: string;
  session: string;
  /** False where the client drops a hook's message. The problem is then shown at a later event. */
  canShow: boolean;
}

/** The marks live in the temp folder, because the problem may be that the state folder cannot be written. */
function isFirstTime(session: string, purpose: string, problem: string): boolean {
  if (!session) return true;
  // Scratch files are named after the process, which would make each repeat look new.
  const key = [runtime.env("HOME"), session, purpose, problem.replaceAll(`.${runtime.pid}.`, "")].join();
  try {
    return claim(join(tempDir(), `baton-warned-${shortHash(key)}`));
  } catch {
    return true;
  }
}

/** Logs each problem and returns the lines to show, both once per conversation. */
export function reportProblems(problems: string[], { event, session, canShow }: Occasion): string {
  const lines = problems.map((problem) => shortText(problem, 500));
  for (const message of lines) {
    if (isFirstTime(session, "log", message)) appendLog({ kind: "error", event, session, message });
  }
  return lines
    .filter((line) => canShow && isFirstTime(session, "show", line))
    .map((line) => `Baton: ${line}`)
    .join("\n");
}
