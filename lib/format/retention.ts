import type { Config } from "../config/load.ts";
import { FORMATTED_FOLDER } from "../contract/formatted-files.ts";
import type { Retention } from "../system/state-records.ts";

export const formatRetention = ({ undo }: Config): Retention[] => [
  { folder: "formatted", days: 1 },
  { folder: FORMATTED_FOLDER, days: undo.keepDays },
];
