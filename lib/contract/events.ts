// What the client sends. These are written out, not inferred from the schemas, so that they keep
// their meaning in the installed copy, where Zod is frozen and has no types.

/** The known values, for completion, and any that a later client adds. */
type Open<Known extends string> = Known | (string & {});

export interface CommonFields {
  session_id: string;
  transcript_path: string;
  cwd: string;
  prompt_id?: string;
  permission_mode?: string;
  /** Present only inside a subagent. */
  agent_id?: string;
  agent_type?: string;
  effort?: { level: string };
  model?: string;
  context_window?: { context_window_size: number };
}

export interface BackgroundTask {
  id: string;
  type: Open<"shell" | "subagent" | "monitor" | "workflow">;
  status: string;
  description: string;
  command?: string;
}

interface ToolCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
  tool_use_id?: string;
}

interface Stopping {
  stop_hook_active?: boolean;
  last_assistant_message?: string;
  background_tasks?: BackgroundTask[];
  session_crons?: unknown[];
}

interface Task {
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
}

interface ModelSwitch {
  from_model: string;
  to_model: string;
  source: string;
  context_tokens: number;
}

export interface EventFields {
  SessionStart: {
    source: Open<"startup" | "resume" | "clear" | "compact" | "fork">;
    session_title?: string;
    context_tokens?: number;
    seconds_since_last_response?: number;
  };
  SessionEnd: { reason?: Open<"clear" | "resume" | "logout" | "prompt_input_exit" | "other"> };
  UserPromptSubmit: {
    prompt: string;
    source?: Open<"user" | "sdk" | "system" | "loop_wakeup" | "schedule_wakeup" | "poll_event">;
    session_title?: string;
  };
  UserPromptExpansion: { command_name: string; command_args: string; command_source?: string; prompt: string };
  PreToolUse: ToolCall;
  PostToolUse: ToolCall & { tool_response?: unknown; duration_ms?: number };
  PostToolUseFailure: ToolCall & { error: string; is_interrupt?: boolean; duration_ms?: number };
  PostToolBatch: { tool_calls: (ToolCall & { tool_response?: unknown })[] };
  PermissionRequest: ToolCall & { permission_suggestions?: unknown[] };
  PermissionDenied: ToolCall & { reason: string };
  PreSkillShellCommand: ToolCall & { command_name: string; invoked_by: Open<"user" | "claude" | "other"> };
  Stop: Stopping;
  StopFailure: { error?: string; error_details?: string; last_assistant_message?: string };
  Interrupt: { source: string; reason: string };
  SubagentStart: { agent_id: string; agent_type: string };
  SubagentStop: Stopping & { agent_id: string; agent_type: string; agent_transcript_path: string };
  PreCompact: { trigger?: Open<"manual" | "auto">; custom_instructions?: string | null };
  PostCompact: { trigger?: Open<"manual" | "auto">; compact_summary?: string };
  Notification: { message: string; title?: string; notification_type?: Open<"permission_prompt" | "idle_prompt"> };
  MessageDisplay: { turn_id: string; message_id: string; index: number; final: boolean; delta: string };
  PreModelSwitch: ModelSwitch;
  PostModelSwitch: ModelSwitch;
  TaskCreated: Task;
  TaskCompleted: Task;
  TeammateIdle: { teammate_name: string; team_name: string };
  Elicitation: { mcp_server_name: string; message: string; url?: string; requested_schema?: Record<string, unknown> };
  ElicitationResult: { mcp_server_name: string; action: string; content?: Record<string, unknown> };
  Setup: { trigger: Open<"init" | "maintenance"> };
  ConfigChange: { source: string; file_path?: string };
  InstructionsLoaded: { file_path: string; memory_type: string; load_reason: string };
  CwdChanged: { old_cwd: string; new_cwd: string };
  DirectoryAdded: { directory: string; source: string };
  FileChanged: { file_path: string; event: Open<"change" | "add" | "unlink"> };
  WorktreeCreate: { name: string };
  WorktreeRemove: { worktree_path: string };
}

export type EventName = keyof EventFields;
export type HookEvent<Name extends EventName> = CommonFields & EventFields[Name] & { hook_event_name?: Name };
