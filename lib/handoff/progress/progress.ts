import type { BackgroundTask } from "../../contract/events.ts";
import { isRunning } from "../../contract/turns.ts";
import { redact } from "../../secrets/redact.ts";
import { plainText } from "../../text/plain.ts";
import { clipMiddle } from "../../text/shorten.ts";

/** Counts entries. It orders facts, and tells which came after the notes. */
export type Moment = number;

export type TurnState = "finished" | "running" | "interrupted" | "api-error" | "plan-proposed";

export interface Request {
  text: string;
  at: Moment;
  /** Set while the client may still deliver the same words again. */
  queue?: "waiting" | "absorbed";
}

export interface Task {
  text: string;
  status: string;
}

export interface Mishap {
  /** A hash of the exact command, by which a later run is recognised. */
  key: string;
  subject: string;
  detail: string;
  at: Moment;
  /** A hash of the program and subcommand, and a later command with the same that passed. */
  family?: string;
  similarPassed?: string;
}

/** A tool call that awaits its result, cut down to what the result will be applied to. */
export interface OpenCall {
  tool: string;
  subject: string;
  key?: string;
  taskId?: string;
  status?: string;
  todos?: Task[];
}

/** What is worth keeping of a conversation so far. Bounded in size, and plain JSON. */
export interface Progress {
  clock: Moment;
  /** The time and folder of the latest record. */
  timestamp: string;
  cwd: string;
  firstCwd: string;
  turn: TurnState;
  requests: Request[];
  /** Undefined until this conversation keeps a list of its own. */
  tasks?: Record<string, Task>;
  /** TodoWrite states the whole list, where the Task tools only add to it. */
  isWholeList?: boolean;
  plan?: string;
  proposedPlan?: string;
  failures: Mishap[];
  blocked: Mishap[];
  /** Keys of commands that passed, which settle failures inherited from an earlier context. */
  passed: string[];
  commits: string[];
  /** Undefined until something is known about background work. */
  background?: Record<string, string>;
  files: Record<string, Moment>;
  calls: Record<string, OpenCall>;
  /** The latest tool calls since Claude last finished a turn. */
  steps: (OpenCall & { id: string; outcome?: string })[];
  reply?: { text: string; at: Moment };
  /** The last substantial reply of a turn before the latest. It tells what was done. */
  earlierReply?: { text: string; at: Moment };
  recap?: string;
  notes?: { text: string; at: Moment; onCommand: boolean };
  /** Who asked for notes, while the answer is due. That answer is not the conversation's last reply. */
  notesAskedBy?: "hook" | "command";
  /** Where each subagent was launched. */
  agents: Record<string, { offset: number; at: Moment }>;
  /** The size of the context at the latest reply or compaction, and where in the transcript that was. */
  usage?: { tokens: number; offset: number };
  compactions: number;
}

export const noProgress = (): Progress => ({
  clock: 0,
  timestamp: "",
  cwd: "",
  firstCwd: "",
  turn: "finished",
  requests: [],
  failures: [],
  blocked: [],
  passed: [],
  commits: [],
  files: {},
  calls: {},
  steps: [],
  agents: {},
  compactions: 0,
});

export function hasWork({ requests, files, plan, notes, tasks, failures, reply }: Progress): boolean {
  return Boolean(requests.length || failures.length || Object.keys(files).length || plan || notes || tasks || reply);
}

export const REPLY_LENGTH = 8000;

/** Longer than any secret, so that the first cut leaves whole those that the second will keep. */
const SECRET_MARGIN = 40_000;

/** The form in which any text of the conversation is stored: plain, redacted and bounded. */
export function keep(text: string, limit: number): string {
  return clipMiddle(redact(plainText(clipMiddle(text, limit + SECRET_MARGIN))).trim(), limit);
}

/** The client's own list, which is surer than what the transcript shows. */
export function runningTasks(tasks: BackgroundTask[]): Record<string, string> {
  const describe = ({ id, type, description, command }: BackgroundTask) => [
    id,
    keep(command ?? `${type}: ${description}`, 300),
  ];
  return Object.fromEntries(tasks.filter(isRunning).map(describe));
}
