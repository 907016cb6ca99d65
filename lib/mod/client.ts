// The part of the client's mod interface that Baton's mods use. `/plugin-authoring` unpacks the whole of it.

export interface ToolUse {
  tool: string;
  input: unknown;
  /** The result, as the model reads it. */
  text?: string;
}

interface Usage {
  /** The input of the latest reply. Undefined before the first. */
  tokens?: number;
  window: number;
  breakdown?: { rawMaxTokens: number; autoCompactThreshold?: number; autocompactSource: string };
}

type Fork = { isAnswered: true; text: string } | { isAnswered: false; reason: string };

/** A program is stopped after 30 seconds. */
export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
}

/** A mod has no files, processes or timers but these. The client refuses a mod that stores `$` or a part of it. */
export interface Client {
  plugin: { name: string; root: string };
  clock: { after(ms: number, run: () => void): void; sleep(ms: number): Promise<void> };
  command: { run(call: { command: string; args?: string }): Promise<unknown> };
  /** Names must be written as literals. */
  env: { get(name: string): Promise<string | undefined>; set(name: string, value: string | undefined): Promise<void> };
  fs: {
    list(folder: string): Promise<{ name: string; kind: "file" | "dir" | "other" }[]>;
    read(path: string): Promise<string>;
    stat(path: string): Promise<{ kind: "file" | "dir" | "other"; size: number; mtimeMs: number }>;
  };
  model: { fork(request: { prompt: string }, options: { signal: AbortSignal }): Promise<Fork> };
  process: {
    hookEnv(): Promise<Record<string, string>>;
    run(argv: string[], options?: RunOptions): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  };
  prompt: {
    read(): Promise<{ text: string }>;
    fill(call: { text: string; mode: "append" }): Promise<{ refusal?: string }>;
    submit(call: { text: string }): Promise<unknown>;
  };
  session: {
    /** A row that the model reads and the user does not see. It joins the next request. */
    append(row: { message: { type: "user"; content: Block[] }; agentId?: string }): Promise<unknown>;
    id(): Promise<string>;
    cwd(): Promise<string>;
    root(): Promise<string>;
    info(): Promise<{ transcriptPath: string; state?: { status: string } }>;
    messages(): Promise<{ role: string; toolUses: ToolUse[] }[]>;
    usage(options?: { breakdown: "summary" }): Promise<{ context: Usage }>;
    version(): Promise<{ version: string }>;
  };
  settings: {
    read(reference: { key: "hooks" }): Promise<Record<string, { hooks?: { command?: string }[] }[]> | undefined>;
  };
  state: {
    get(reference: { plugin: "engine"; key: "plugins" }): Promise<{ value?: { name: string; scope: string }[] }>;
  };
  /** The mod's own, kept across sessions. */
  store: { get(key: string): Promise<unknown>; set(key: string, value: unknown): Promise<void> };
  tool: { call(call: { tool: "Bash"; command: string }): Promise<unknown> };
  turn: { abort(call: { turnId: string }): Promise<void> };
  ui: { log(text: string): void; status(text: string | undefined): void };
}

interface Origin {
  kind: string;
  name?: string;
  tool?: string;
}

/** A block of a message, as the Messages API spells it. */
export interface Block {
  type: string;
  is_error?: boolean;
  text?: string;
  content?: string | Block[];
}

/** A row that is about to join the conversation. `door` is the route that it came by. */
export interface Row {
  door: string;
  origin: Origin;
  agentId?: string;
  /** Without a `role`, no request carries it. */
  message: { role?: string; content: Block[] };
}

/** The tool's arguments stand beside its name. */
export interface ToolCall {
  tool: string;
  tool_use_id: string;
  agentId?: string;
  [argument: string]: unknown;
}

/** A resume, a clear, a branch or a rewind. A `handle` is the id of a transcript's record. */
export interface Load {
  id?: string;
  messages?: { handle?: string }[];
}

/** `agentId` is set inside a subagent. */
interface Events {
  "classic.Stop": { background_tasks?: unknown[] };
  "classic.SubagentStop": { background_tasks?: unknown[] };
  "command.run": { command: string; args: string; origin: Origin };
  "prompt.attachment": { type: string; text: string; agentId?: string };
  "prompt.submit": { text: string; origin: Origin };
  "session.append": Row;
  "session.end": { reason: string };
  "session.load": Load;
  "session.start": object;
  "session.stop": object;
  "tool.call": ToolCall;
  "tool.judge": { tool: string; input: unknown };
  "tool.run": ToolCall;
  "turn.complete": { reason: string; answer: string; agentId?: string };
  "turn.start": object;
  "ui.key": { component: string; key: string };
}

export interface Step {
  turnId: string;
  index: number;
  agentId?: string;
}

export interface CommandResult {
  text?: string;
}

/** The fields of the events' results that are read here. */
export interface Outcome extends CommandResult {
  drop?: string;
  skip?: string;
  deny?: string;
  isError?: true;
  isReadOnly?: true;
  result?: unknown;
  context?: string[];
}

/** Literals spare an event the trip to the mod's thread, and regular expressions do not. A list means any one. */
type Matcher<Event> = { [Key in keyof Event]?: Pattern<Event[Key]> | Pattern<Event[Key]>[] };
type Pattern<Value> = Value extends (infer Item)[]
  ? Matcher<Item>
  : Value extends object
    ? Matcher<Value>
    : Value | RegExp;
type Next<Event> = (event: Event) => Promise<Outcome>;
export type Hook<Event> = ($: Client, event: Event, next: Next<Event>) => unknown;

interface Registered<Event> {
  /** Answers in place of a hook that threw or ran out of time. Without this, the client skips that hook. */
  catch(handler: ($: Client, event: Event, next: Next<Event> & { called: boolean }) => unknown): void;
}

/** The origins of what a person typed or sent. */
export const USER_ORIGINS = ["composer", "bridge", "sdk"];

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Events[Name]>): Registered<Events[Name]>;
  <Name extends keyof Events>(
    name: Name,
    matcher: Matcher<Events[Name]>,
    hook: Hook<Events[Name]>,
  ): Registered<Events[Name]>;
  (name: "turn.step", hook: ($: Client, step: Step, next: (step: Step) => AsyncGenerator) => AsyncGenerator): void;
}
