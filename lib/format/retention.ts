import type { Retention } from "../system/state-records.ts";

export const formatRetention = (): Retention[] => [
  { folder: "formatted", days: 1 },
  // Other features keep their own files there.
  { folder: "pending", days: 1, isKept: (name) => !name.includes(".format.") },
];
