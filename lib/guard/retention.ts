import type { Retention } from "../system/state-records.ts";
import { STATE_FOLDER } from "./allow-once.ts";

export const guardRetention = (): Retention[] => [{ folder: STATE_FOLDER, days: 7 }];
