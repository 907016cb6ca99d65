import type { JsonObject } from "../text/json.ts";

export interface ToolCall {
  kind: "call";
  id: string;
  tool: string;
  input: JsonObject;
}

export interface ToolResult {
  kind: "result";
  id: string;
  /**
   * "failed" ran and went wrong, and "stopped" was cut off as it ran. "refused" was the user's doing, and "blocked" was
   * kept from running by anything else.
   */
  outcome: "ok" | "failed" | "stopped" | "refused" | "blocked" | "invalid";
  output: string;
  /** What the user typed while refusing. */
  feedback: string;
  /** The tool's structured result. */
  details: JsonObject;
}

/** The user's own words. "queued" was typed during a turn and may come again once it is delivered: see queue.ts. */
export interface Request {
  kind: "request";
  text: string;
  delivery: "prompt" | "queued" | "mid-turn";
  hasImage?: boolean;
}

/** What happened in a conversation, free of the differences between client versions. */
export type Entry =
  | ToolCall
  | ToolResult
  | Request
  /** A queued request was handed to the running turn, became a prompt, or was taken back by the user. */
  | { kind: "queue"; change: "absorbed" | "dequeued" | "withdrawn" }
  /** Older clients do not record whether a call follows a text, which then `mayGoOn`. */
  | { kind: "reply"; text: string; endsTurn: boolean; mayGoOn?: boolean }
  /** A plan that was accepted with "clear context", at the top of the new conversation. */
  | { kind: "plan"; text: string }
  | { kind: "task-ended"; id: string; hasFailed: boolean }
  | { kind: "pull-request"; url: string }
  | { kind: "interrupt" }
  | { kind: "api-error"; text: string }
  | { kind: "usage"; tokens: number }
  | { kind: "compaction"; tokens: number }
  /** What the client adds for Claude alone, such as the text of a skill. */
  | { kind: "instructions"; text: string }
  | { kind: "recap"; text: string }
  /** What a hook told Claude. */
  | { kind: "stop-hook" | "start-hook"; text: string };
