// The part of the client's mod interface that autopilot uses. `/plugin-authoring` unpacks the whole of it.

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

/** A mod has no files, processes or timers but these. The client refuses a mod that stores `$` or a part of it. */
export interface Client {
  plugin: { name: string; root: string };
  clock: { after(ms: number, run: () => void): void; sleep(ms: number): Promise<void> };
  command: { run(call: { command: string; args?: string }): Promise<unknown> };
  env: { set(name: string, value: string | undefined): Promise<void> };
  model: { fork(request: { prompt: string }, options: { signal: AbortSignal }): Promise<Fork> };
  process: {
    hookEnv(): Promise<Record<string, string>>;
    run(
      argv: string[],
      options: { stdin: string; env: Record<string, string> },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  };
  prompt: {
    read(): Promise<{ text: string }>;
    fill(call: { text: string; mode: "append" }): Promise<{ refusal?: string }>;
    submit(call: { text: string }): Promise<unknown>;
  };
  session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    root(): Promise<string>;
    info(): Promise<{ transcriptPath: string; state?: { status: string } }>;
    messages(): Promise<{ role: string; toolUses: ToolUse[] }[]>;
    usage(options?: { breakdown: "summary" }): Promise<{ context: Usage }>;
    version(): Promise<{ version: string }>;
  };
  tool: { call(call: { tool: "Bash"; command: string }): Promise<unknown> };
  turn: { abort(call: { turnId: string }): Promise<void> };
  ui: { log(text: string): void; status(text: string | undefined): void };
}

interface Origin {
  kind: string;
  name?: string;
}

/** `agentId` is set inside a subagent. */
interface Events {
  "classic.Stop": { background_tasks?: unknown[] };
  "classic.SubagentStop": { background_tasks?: unknown[] };
  "command.run": { command: string; args: string; origin: Origin };
  "prompt.submit": { origin: Origin };
  "session.append": { door: string; agentId?: string };
  "session.end": { reason: string };
  "session.load": object;
  "session.start": object;
  "session.stop": object;
  "turn.complete": { reason: string; answer: string; agentId?: string };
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

type Hook<Event> = ($: Client, event: Event, next: (event: Event) => Promise<CommandResult>) => unknown;

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Events[Name]>): void;
  <Name extends keyof Events>(name: Name, matcher: Partial<Events[Name]>, hook: Hook<Events[Name]>): void;
  (name: "turn.step", hook: ($: Client, step: Step, next: (step: Step) => AsyncGenerator) => AsyncGenerator): void;
}
