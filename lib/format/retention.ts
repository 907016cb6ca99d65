import type { Retention } from "../system/state-records.ts";

export const formatRetention = (): Retention[] => [{ folder: "formatted", days: 1 }];
