// Processes that get a process group of their own. `runtime.run` is for short programs that start no others.
import { before } from "./deadline.ts";
import type { RunOptions, RunResult } from "./interface.ts";
import { type Argv, startWatchedGroup } from "./process-group.ts";

export { startDetached } from "./process-group.ts";

export interface ShellOptions {
  cwd: string;
  timeoutMs: number;
  /** Whether stderr joins the output, in the order written. Otherwise it is dropped. */
  withErrors: boolean;
}

export interface ShellResult {
  /** Undefined at the timeout. A signal gives 128 and its number, as in a shell. */
  code: number | undefined;
  output: string;
}

/** How much is kept of each end of the output. */
const KEPT_LENGTH = 1_000_000;
const GRACE_MS = 500;

function collectEnds(stream: AsyncIterable<Uint8Array>): { done: Promise<void>; text(): string } {
  let [start, end, isCut] = ["", "", false];
  const read = async () => {
    const decoder = new TextDecoder();
    for await (const bytes of stream) {
      const text = decoder.decode(bytes, { stream: true });
      if (start.length < KEPT_LENGTH) start += text;
      else end += text;
      if (end.length > 2 * KEPT_LENGTH) [end, isCut] = [end.slice(-KEPT_LENGTH), true];
    }
  };
  // Only whole lines stay, because half a secret is not recognised.
  const cut = () => `${start.slice(0, start.lastIndexOf("\n") + 1)}[…]${end.replace(/^.*/, "")}`;
  return { done: read(), text: () => (isCut ? cut() : start + end) };
}

/** Runs a user's command with `sh` and no stdin. Nothing that it started is left in its process group afterwards. */
export async function runShell(command: string, { cwd, timeoutMs, withErrors }: ShellOptions): Promise<ShellResult> {
  const argv: Argv = [
    "/bin/sh",
    "-c",
    `exec /bin/sh -c "$1" ${withErrors ? "2>&1" : "2>/dev/null"} </dev/null`,
    "sh",
    command,
  ];
  const group = await startWatchedGroup(argv, { cwd });
  const output = collectEnds(group.stdout);
  const code = await before(AbortSignal.timeout(timeoutMs), group.exited);
  group.signal("SIGTERM");
  await before(AbortSignal.timeout(GRACE_MS), Promise.all([group.exited, output.done]));
  group.end();
  return { code, output: output.text() };
}

async function textOf(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for await (const bytes of stream) text += decoder.decode(bytes, { stream: true });
  return text + decoder.decode();
}

/** As `runtime.run`, with `input` on stdin. Nothing that the program started is left in its process group afterwards. */
export async function runInGroup(argv: Argv, options: RunOptions & { input?: string }): Promise<RunResult> {
  const deadline = AbortSignal.timeout(options.timeoutMs);
  const group = await startWatchedGroup(argv, options);
  const output = Promise.all([textOf(group.stdout), textOf(group.stderr)]);
  group.send(options.input ?? "");
  const code = await before(deadline, group.exited);
  group.end();
  // A process that has left the group may still hold the pipes.
  const [stdout, stderr] = (code !== undefined && (await before(deadline, output))) || [];
  const isWhole = stdout !== undefined && !group.wasKilled();
  return { code: isWhole ? code : undefined, stdout: stdout ?? "", stderr: stderr ?? "" };
}
