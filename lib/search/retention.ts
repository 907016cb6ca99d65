import type { Retention } from "../system/state-records.ts";
import { keepOnly, readEntry } from "./cache.ts";
import { allSources, DROPPED_FOLDER, type Source, stampOf } from "./sources.ts";

/** An entry must not outlive the transcript that it quotes, even where a handoff is left. */
const isBacked = (source: Source): boolean =>
  source.transcript !== undefined || readEntry(source.id)?.summary.stamp === stampOf(source);

/** The daily pruning makes the cache forget even if nobody searches again. */
export function searchRetention(): Retention[] {
  const sources = allSources();
  const tidy = () => keepOnly(allSources().flatMap((source) => (isBacked(source) ? [source.id] : [])));
  return [{ folder: DROPPED_FOLDER, days: 1, isKept: (name) => sources.some(({ id }) => id === name), tidy }];
}
