import { learnIgnoredSecrets } from "../secrets/machine.ts";
import { batonProgram } from "../system/baton-command.ts";
import { runtime } from "../system/runtime.ts";
import { startDetached } from "../system/shell.ts";
import { statePath } from "../system/state-records.ts";
import { appendText, replaceFile } from "../system/write-files.ts";
import { exportTranscript } from "../transcript/export.ts";
import type { Session } from "./store/session.ts";

/** A transcript of this size takes a small part of the 1.5 seconds that SessionEnd may have. */
const INLINE_BYTES = 5_000_000;

export function exportToFile(transcript: string, target: string): void {
  replaceFile(target, (scratch) => exportTranscript(transcript, (text) => appendText(scratch, text)));
}

/** A long conversation is left to a process that outlives the hook. */
export async function archive({ id, transcript, worktree }: Session): Promise<void> {
  await learnIgnoredSecrets(worktree);
  const target = statePath("archive", id, ".md");
  if ((runtime.stat(transcript)?.size ?? 0) <= INLINE_BYTES) exportToFile(transcript, target);
  else startDetached([batonProgram(), "export", "--transcript", transcript, "--output", target]);
}
