import type { Feature } from "../config/sections/features.ts";
import type { EventName } from "./events.ts";

export interface Registration {
  event: EventName;
  /** The file in `hooks/`. */
  script: string;
  features: Feature[];
  matcher?: string;
  /** It comes with most tool calls, so a millisecond counts. */
  isFrequent?: boolean;
  /** In seconds. */
  timeout: number;
  /** The guard's. In the user's own install, the call is stopped when the script cannot start or takes too long. */
  onFailure?: "block";
  /** What the spinner says, where the gate is chosen. It is fixed, so it must also be true when no test runs. */
  statusMessage?: string;
}

/** Every event that Baton registers for. */
export const EVENT_TABLE: Registration[] = [
  // The guard is named so that a copy that cannot start says so at each start.
  {
    event: "SessionStart",
    script: "session-start.ts",
    features: ["guard", "handoff", "facts", "gate", "undo"],
    timeout: 30,
  },
  // Without a timeout of its own, the client kills a SessionEnd hook after 1.5 seconds.
  {
    event: "SessionEnd",
    script: "session-end.ts",
    features: ["handoff", "guard", "gate", "notify", "undo", "format"],
    timeout: 10,
  },
  { event: "PreCompact", script: "pre-compact.ts", features: ["handoff"], timeout: 30 },
  { event: "PostCompact", script: "post-compact.ts", features: ["handoff"], timeout: 30 },
  {
    event: "UserPromptExpansion",
    script: "user-prompt-expansion.ts",
    features: ["handoff"],
    matcher: "^(baton|(baton:)?handoff)$",
    timeout: 30,
  },
  {
    event: "PreToolUse",
    script: "pre-tool-use.ts",
    features: ["guard", "mask", "undo", "format"],
    matcher: "^(Bash|Monitor|Read|Grep|Write|Edit|MultiEdit|NotebookEdit|mcp__.*)$",
    isFrequent: true,
    timeout: 30,
    onFailure: "block",
  },
  {
    event: "PreSkillShellCommand",
    script: "pre-skill-shell-command.ts",
    features: ["guard", "undo"],
    timeout: 30,
    onFailure: "block",
  },
  {
    event: "PostToolUse",
    script: "post-tool-use.ts",
    features: ["format", "undo"],
    matcher: "Edit|Write",
    isFrequent: true,
    timeout: 120,
  },
  // It takes no matcher. But it alone follows a refused command, and comes when Claude can hear of a formatter's changes
  // before its next edit.
  {
    event: "PostToolBatch",
    script: "post-tool-batch.ts",
    features: ["undo", "format"],
    isFrequent: true,
    timeout: 120,
  },
  { event: "Interrupt", script: "interrupt.ts", features: ["undo"], timeout: 30 },
  {
    event: "UserPromptSubmit",
    script: "user-prompt-submit.ts",
    features: ["guard", "mask", "gate", "notify", "undo"],
    timeout: 30,
  },
  // Above the largest gate.timeoutSeconds, so that the gate reports its own timeout.
  {
    event: "Stop",
    script: "stop.ts",
    features: ["handoff", "gate", "notify", "undo"],
    timeout: 1860,
    statusMessage: "Baton: running tests if needed",
  },
  { event: "StopFailure", script: "stop-failure.ts", features: ["handoff", "notify"], timeout: 10 },
  { event: "Notification", script: "notification.ts", features: ["notify"], timeout: 10 },
];
