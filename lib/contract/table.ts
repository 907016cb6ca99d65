import type { Feature } from "../config/sections/features.ts";
import type { EventName } from "./events.ts";

export interface Registration {
  event: EventName;
  /** The file in `hooks/`. */
  script: string;
  features: Feature[];
  matcher?: string;
  /** In seconds. */
  timeout: number;
  /** Stop the call when the script cannot start or takes too long. */
  onFailure?: "block";
}

/** Every event that Baton registers for. */
export const EVENT_TABLE: Registration[] = [
  { event: "SessionStart", script: "session-start.ts", features: ["handoff"], timeout: 30 },
  // Without a timeout of its own, the client kills a SessionEnd hook after 1.5 seconds.
  { event: "SessionEnd", script: "session-end.ts", features: ["handoff"], timeout: 10 },
  { event: "PreCompact", script: "pre-compact.ts", features: ["handoff"], timeout: 30 },
  { event: "PostCompact", script: "post-compact.ts", features: ["handoff"], timeout: 30 },
  {
    event: "UserPromptExpansion",
    script: "user-prompt-expansion.ts",
    features: ["handoff"],
    matcher: "^(baton:)?handoff$",
    timeout: 30,
  },
  { event: "PostToolUse", script: "post-tool-use.ts", features: ["format"], matcher: "Edit|Write", timeout: 120 },
  { event: "Stop", script: "stop.ts", features: ["handoff"], timeout: 30 },
];
