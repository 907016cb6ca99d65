import type { Config } from "../config/load.ts";

/** Where a call is made. */
export interface Situation {
  cwd: string;
  project: string;
  transcript: string;
  /** Masking will see what the call prints. */
  isMasked?: boolean;
  settings: Config["guard"];
}
