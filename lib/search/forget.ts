// What the cache must not keep.

import { type Retention, statePath } from "../system/state-records.ts";
import { writeAtomically } from "../system/write-files.ts";
import { keepOnly, readEntry, removeEntry } from "./cache.ts";
import { allSources, DROPPED_FOLDER, type Source, stampOf } from "./sources.ts";

/** Keeps a conversation out of every search until it goes on. Its transcript is the client's, and stays. */
export function forgetConversation(id: string): void {
  writeAtomically(statePath(DROPPED_FOLDER, id), "");
  removeEntry(id);
}

/** An entry must not outlive the transcript that it quotes, even where a handoff is left. */
const isBacked = (source: Source): boolean =>
  source.transcript !== undefined || readEntry(source.id)?.summary.stamp === stampOf(source);

/** The daily pruning makes the cache forget even if nobody searches again. */
export function searchRetention(): Retention[] {
  const sources = allSources();
  const tidy = () => keepOnly(allSources().flatMap((source) => (isBacked(source) ? [source.id] : [])));
  return [{ folder: DROPPED_FOLDER, days: 1, isKept: (name) => sources.some(({ id }) => id === name), tidy }];
}
