import type { Config } from "../config/load.ts";
import type { Retention } from "../system/state-records.ts";

/** Snapshots share content, so no file of the store can go by its own age. */
export const undoRetention = ({ undo }: Config): Retention[] => [
  { folder: "undo", days: 0, tidy: async () => (await import("./store/prune.ts")).pruneStore(undo) },
];
