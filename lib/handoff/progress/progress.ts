import { isRunning } from "../../contract/between-features.ts";
import type { BackgroundTask } from "../../contract/events.ts";
import { redact } from "../../secrets/redact.ts";
import { plainText } from "../../text/plain.ts";
import { clipMiddle } from "../../text/shorten.ts";
import type { ToolResult } from "../../transcript/entry.ts";
import { emptyQueue, type Queue } from "../../transcript/queue.ts";
import type { Check } from "../document/item.ts";

/** Counts entries. It orders facts, and tells which came after the notes. */
export type Moment = number;

export type TurnState = "finished" | "running" | "interrupted" | "api-error" | "plan-proposed";

/** How words were given, when not as a plain prompt. `to` is the question or the tool. */
export interface Occasion {
  kind: "interrupting" | "refusing" | "answering" | "replying" | "accepting";
  to?: string;
}

export interface Request {
  text: string;
  at: Moment;
  occasion?: Occasion;
  hasImage?: boolean;
}

export interface Task {
  text: string;
  status: string;
}

/** Something that Claude wrote to the user. */
export interface Said {
  text: string;
  at: Moment;
  endsTurn: boolean;
  /** It ends the turn only if no call follows. */
  mayGoOn?: boolean;
}

/** The latest run of one shell command. */
export interface Run {
  command: string;
  /** A hash of the command as it was typed. */
  key: string;
  cwd: string;
  at: Moment;
  endedMs?: number;
  /** "unclear" exited with 0, through a filter that may have left the verdict out. */
  outcome: "passed" | "failed" | "unclear" | "started";
  /** The lines that say what went wrong. A run that passed has them when a pipe may have hidden its failure. */
  faults: string;
  /** Its id, if it ran in the background. */
  task?: string;
  /** Once it has been parsed: the project's own commands in it, and whether it failed whatever its exit code. */
  reading?: { commands: Check[]; hasFailed: boolean; isFiltered?: boolean };
}

/** A tool call, cut down to what its result will be applied to. */
export interface OpenCall {
  tool: string;
  subject: string;
  key?: string;
  taskId?: string;
  status?: string;
  todos?: Task[];
  /** What a subagent was told. */
  brief?: string;
  /** What each option of a question stands for. */
  options?: Record<string, string>;
}

/** One of the latest tool calls. */
export interface Step {
  id: string;
  tool: string;
  subject: string;
  at: Moment;
  outcome?: ToolResult["outcome"];
  /** Where its relative paths start, if not where the conversation did. */
  folder?: string;
  /** What it wrote and what it printed. Sealing turns these into the fields below. */
  code?: string;
  output?: string;
  gist?: string;
  /** The names that it declared or searched for, and then others in the code that it changed or showed. */
  names?: string[];
  nearby?: string[];
  /** The files that a search found. */
  found?: string[];
}

/** What is worth keeping of a conversation so far. Bounded in size, and plain JSON. */
export interface Progress {
  clock: Moment;
  /** The time and folder of the latest record. */
  timestamp: string;
  cwd: string;
  firstCwd: string;
  branch?: string;
  /** The conversation whose handoff this one was given at its start. */
  startedWith?: string;
  turn: TurnState;
  /** When the latest turn began. */
  turnAt: Moment;
  requests: Request[];
  queue: Queue;
  /** Undefined until this conversation keeps a list of its own. */
  tasks?: Record<string, Task>;
  /** TodoWrite states the whole list, where the Task tools only add to it. */
  isWholeList?: boolean;
  plan?: { text: string; at: Moment };
  proposedPlan?: string;
  runs: Run[];
  blocked: { subject: string; reason: string; at: Moment }[];
  /** `mayRemain`: a later reset or amend may be about another commit, so it stays listed. */
  commits: { text: string; at: Moment; isPushed?: boolean; mayRemain?: boolean }[];
  links: string[];
  /** The command that put changes in the stash, until they are taken out. */
  stashedBy?: string;
  stashedAt?: Moment;
  /** A command that may have stashed without saying so, because it was quiet or was cut off. */
  stashTried?: { command: string; startedMs: number };
  pushedAt?: Moment;
  /** It is a subagent's own, of which only the files and the commits are used. */
  isDelegated?: boolean;
  /** When each file was last named by an edit in place, such as `sed -i`, which may have matched nothing. */
  editedInPlace?: Record<string, Moment>;
  /** Undefined until something is known about background work. */
  background?: Record<string, string>;
  files: Record<string, Moment>;
  calls: Record<string, OpenCall>;
  steps: Step[];
  said: Said[];
  reports: { text: string; at: Moment }[];
  recap?: string;
  /** The latest skill or custom command. Its text follows the call. */
  skill?: { call: string; at: Moment; text?: string };
  /** A question with its options, which the user has not answered by choosing. */
  question?: { text: string; at: Moment };
  notes?: { text: string; at: Moment; writtenMs: number; onCommand: boolean };
  /** Who asked for notes, while the answer is due. That answer is not the conversation's last reply. */
  notesAskedBy?: "hook" | "command";
  /** The turn only reports what a command of Baton's did, which is no work. */
  isErrand?: boolean;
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
  turnAt: 0,
  requests: [],
  queue: emptyQueue(),
  runs: [],
  blocked: [],
  commits: [],
  links: [],
  files: {},
  calls: {},
  steps: [],
  said: [],
  reports: [],
  agents: {},
  compactions: 0,
});

export function hasWork({ requests, queue, files, plan, notes, tasks, runs, said }: Progress): boolean {
  const lists = [requests, queue.waiting, runs, said, Object.keys(files)];
  return lists.some(({ length }) => length > 0) || Boolean(plan || notes || tasks);
}

/** More than a context can be given, so that only the budget ever cuts a text. */
const TEXT_LENGTH = 10_000;
export const COMMAND_LENGTH = 2000;

/** Longer than any secret, so that the first cut leaves whole those that the second will keep. */
const SECRET_MARGIN = 40_000;

/** The form in which any text of the conversation is stored: plain, redacted and bounded. */
export function keep(text: string, limit = TEXT_LENGTH): string {
  return clipMiddle(redact(plainText(clipMiddle(text, limit + SECRET_MARGIN))).trim(), limit);
}

/** Adds to a list that holds only its latest entries. */
export function append<T>(list: T[], entry: T, most: number): void {
  if (list.push(entry) > most) list.shift();
}

/** The client's own list says which tasks run. The transcript may have told more about each. */
export function runningTasks(tasks: BackgroundTask[], known: Progress["background"] = {}): Record<string, string> {
  const describe = ({ id, type, description, command }: BackgroundTask) => [
    id,
    Object.hasOwn(known, id) ? known[id] : keep(command ?? `${type}: ${description}`),
  ];
  return Object.fromEntries(tasks.filter(isRunning).map(describe));
}

/** When the latest request or tool call came. */
export const lastWorkAt = ({ turnAt, steps }: Progress): Moment => Math.max(turnAt, steps.at(-1)?.at ?? 0);
