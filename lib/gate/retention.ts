import type { Retention } from "../system/state-records.ts";

export const gateRetention = (): Retention[] => [
  { folder: "gate", days: 30 },
  { folder: "test-history", days: 365 },
  { folder: "test-results", days: 30 },
];
