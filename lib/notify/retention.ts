import type { Retention } from "../system/state.ts";

export const notifyRetention = (): Retention[] => [{ folder: "turns", days: 30 }];
