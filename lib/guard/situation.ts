import type { Config } from "../config/load.ts";

/** Where a call is made. */
export interface Situation {
  cwd: string;
  project: string;
  transcript: string;
  settings: Config["guard"];
}
