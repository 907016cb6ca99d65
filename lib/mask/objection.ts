export interface Objection {
  kind: "deny" | "ask";
  /** For the log. */
  rule: string;
  reason: string;
}

/**
 * What the mod has seen in a running call. It lists these in BATON_MASK_IN_CALL, so that the hook skips other calls.
 * - `writes`: the call holds one of this machine's secrets, or names its variable.
 * - `edits`: it edits a file that holds a secret which Claude has not seen.
 */
export type Concern = "writes" | "edits";
