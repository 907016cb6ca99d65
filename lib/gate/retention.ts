import type { Retention } from "../system/state.ts";

export const gateRetention = (): Retention[] => [{ folder: "gate", days: 30 }];
