import { join } from "../deps/path.ts";
import { appendText, replaceFile } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { statePath } from "../system/state.ts";
import { exportTranscript } from "../transcript/export.ts";
import type { Session } from "./store/conversation.ts";

/** A transcript of this size takes a small part of the 1.5 seconds that SessionEnd may have. */
const INLINE_BYTES = 5_000_000;

export function exportToFile(transcript: string, target: string): void {
  replaceFile(target, (scratch) => exportTranscript(transcript, (text) => appendText(scratch, text)));
}

/** A long conversation is left to a process that outlives the hook. */
export async function archive({ id, transcript }: Session): Promise<void> {
  const target = statePath("archive", id, ".md");
  if ((runtime.stat(transcript)?.size ?? 0) <= INLINE_BYTES) return exportToFile(transcript, target);
  const { spawn } = await import("node:child_process");
  const args = ["export", "--transcript", transcript, "--output", target];
  spawn(join(batonDir(), "lib/cli/main.ts"), args, { detached: true, stdio: "ignore" }).unref();
}
