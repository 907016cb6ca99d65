import type { Retention } from "../system/state-records.ts";

export const notifyRetention = (): Retention[] => [{ folder: "turns", days: 30 }];
