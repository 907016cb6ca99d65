// How much the store has grown since it was last pruned.
import { readText } from "../../system/read-files.ts";
import { appendText, removeFile } from "../../system/write-files.ts";
import { storeDir } from "./layout.ts";

const tallyPath = (): string => `${storeDir()}/added`;

export function countAdded(bytes: number): void {
  if (bytes > 0) appendText(tallyPath(), `${bytes}\n`);
}

export function addedBytes(): number {
  return (readText(tallyPath()) ?? "").split("\n").reduce((sum, line) => sum + (Number(line) || 0), 0);
}

export const resetTally = (): void => removeFile(tallyPath());
