import type { Retention } from "../system/state-records.ts";

export const maskRetention = (): Retention[] => [{ folder: "unmasked", days: 30 }];
