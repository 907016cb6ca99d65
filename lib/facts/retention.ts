import type { Retention } from "../system/state-records.ts";

export const factsRetention = (): Retention[] => [{ folder: "runtimes-checked", days: 1 }];
