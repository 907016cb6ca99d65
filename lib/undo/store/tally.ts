// How much the store has grown since it was last pruned. The tally has a byte for each block, so its size tells.
import { runtime } from "../../system/runtime.ts";
import { appendText, removeFile } from "../../system/write-files.ts";
import { BLOCK_BYTES, type Limits, MB, storeDir } from "./layout.ts";

/** Pruning leaves this share free, and runs again when half of that has been added. */
export const HEADROOM = 0.1;

const tallyPath = (): string => `${storeDir()}/added`;

export function countAdded(bytes: number): void {
  if (bytes > 0) appendText(tallyPath(), ".".repeat(Math.ceil(bytes / BLOCK_BYTES)));
}

export const isPruningDue = ({ maxTotalMb }: Limits): boolean =>
  (runtime.stat(tallyPath())?.size ?? 0) * BLOCK_BYTES > (maxTotalMb * MB * HEADROOM) / 2;

export const resetTally = (): void => removeFile(tallyPath());
