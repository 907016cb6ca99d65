import type { Retention } from "../system/state.ts";

export const maskRetention = (): Retention[] => [{ folder: "unmasked", days: 30 }];
