import type { RuleId } from "../../config/sections/guard.ts";

/** A rule that applies, and what would be lost, as a clause. */
export interface Finding {
  rule: RuleId;
  what: string;
}
