import type { EventName } from "./events.ts";

/** Above this many UTF-16 units the client shows the model only a 2,000-character preview. */
export const CONTEXT_LIMIT = 10_000;

/** What these other parts of the same context leave of that limit. */
export const roomBeside = (...parts: (string | undefined)[]): number =>
  parts.reduce((room, part) => (part ? room - part.length - 1 : room), CONTEXT_LIMIT);

export interface CommonAnswer {
  /** Shown to the user, not to the model. */
  systemMessage?: string;
  /** A notification or title escape sequence, for the client to write to the terminal. */
  terminalSequence?: string;
  continue?: boolean;
  stopReason?: string;
}

type Context = { additionalContext?: string };
type Block = { decision?: "block"; reason?: string };
type Permission = { permissionDecision?: "allow" | "deny" | "ask" | "defer"; permissionDecisionReason?: string };
/** For events whose answer is plain text. It replaces every other field. */
type Plain = { stdout?: string };
type Elicited = { action?: "accept" | "decline" | "cancel"; content?: Record<string, unknown> };

interface OwnAnswers {
  SessionStart: Context & {
    initialUserMessage?: string;
    sessionTitle?: string;
    watchPaths?: string[];
    reloadSkills?: boolean;
  };
  UserPromptSubmit: Context & Block & { sessionTitle?: string; suppressOriginalPrompt?: boolean };
  UserPromptExpansion: Context & Block & { suppressOriginalPrompt?: boolean };
  PreToolUse: Context & Permission & { updatedInput?: Record<string, unknown> };
  PostToolUse: Context & Block & { updatedToolOutput?: unknown };
  PostToolUseFailure: Context & Block;
  PostToolBatch: Context & Block;
  PermissionRequest: {
    decision?:
      | { behavior: "allow"; updatedInput?: Record<string, unknown>; updatedPermissions?: unknown[] }
      | { behavior: "deny"; message?: string; interrupt?: boolean };
  };
  PermissionDenied: { retry?: boolean };
  PreSkillShellCommand: Permission;
  Stop: Context & Block;
  SubagentStart: Context;
  SubagentStop: Context & Block;
  PreCompact: Block & Plain;
  Notification: Context;
  MessageDisplay: { displayContent?: string };
  PreModelSwitch: Block & { permissionDecision?: "allow" | "deny" | "ask"; permissionDecisionReason?: string };
  PostModelSwitch: Context;
  TaskCreated: Block;
  Elicitation: Elicited;
  ElicitationResult: Elicited;
  Setup: Context;
  ConfigChange: Block;
  CwdChanged: { watchPaths?: string[] };
  FileChanged: { watchPaths?: string[] };
  WorktreeCreate: Plain;
}

/** The client's own field names, flat. The runner nests those that belong under `hookSpecificOutput`. */
export type Answer<Name extends EventName> = Answers[Name];
type Answers = { [Name in EventName]: CommonAnswer & (Name extends keyof OwnAnswers ? OwnAnswers[Name] : unknown) };

const DROPS_MESSAGES: EventName[] = [
  "SessionEnd",
  "PreCompact",
  "PostCompact",
  "Notification",
  "StopFailure",
  "ConfigChange",
  "WorktreeCreate",
  "WorktreeRemove",
];

/** Whether the client shows the user this event's `systemMessage`. */
export const showsMessage = (name: EventName): boolean => !DROPS_MESSAGES.includes(name);

const TOP_LEVEL = ["systemMessage", "terminalSequence", "continue", "stopReason", "reason"];
const JOINED = ["systemMessage", "additionalContext"];

/** Several features' answers as one. Their messages and contexts are joined; otherwise the first one wins. */
export function combine<A extends CommonAnswer>(...answers: (A | undefined)[]): A {
  const all: Record<string, unknown> = {};
  for (const [key, value] of answers.flatMap((answer) => Object.entries(answer ?? {}))) {
    if (value === undefined || value === "") continue;
    all[key] = key in all && JOINED.includes(key) ? `${all[key]}\n${value}` : (all[key] ?? value);
  }
  return all as A;
}

/** Of several features' objections to one call, a refusal, or else one question that gives every reason. */
export function strictest(...objections: (Answer<"PreToolUse"> | undefined)[]): Answer<"PreToolUse"> | undefined {
  const refusal = objections.find((answer) => answer?.permissionDecision === "deny");
  const reasons = objections.flatMap((answer) => answer?.permissionDecisionReason ?? []);
  if (refusal || reasons.length === 0) return refusal;
  return { permissionDecision: "ask", permissionDecisionReason: reasons.join("\n") };
}

/** What to write to stdout. Empty when there is nothing to say. */
export function formatAnswer(name: EventName, answer: CommonAnswer & Plain): string {
  // The client takes whatever a WorktreeCreate hook prints for the worktree's path.
  if (answer.stdout || name === "WorktreeCreate") return answer.stdout ?? "";
  const output: Record<string, unknown> = {};
  const own: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(answer)) {
    const isTopLevel = TOP_LEVEL.includes(key) || (key === "decision" && typeof value === "string");
    (isTopLevel ? output : own)[key] = value;
  }
  if (Object.keys(own).length > 0) output.hookSpecificOutput = { hookEventName: name, ...own };
  return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
}
