// Processes that get a process group of their own. `runtime.run` is for short programs that start no others.
import { before } from "./deadline.ts";
import { hasCode } from "./errors.ts";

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

interface Group {
  exited: Promise<number>;
  stdout: ReadableStream<Uint8Array>;
  signal(name: "SIGTERM" | "SIGKILL"): void;
}

/** How much is kept of each end of the output. */
const KEPT_LENGTH = 1_000_000;
const GRACE_MS = 500;

// The first line waits on a pipe that only this process holds, so the group ends even if the client kills the hook.
const SUPERVISED = `exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL -- -$$; } >/dev/null 2>&1 &
exec /bin/sh -c "$1" 3<&-`;

function startGroup(args: string[], cwd: string): Group {
  const options = { cwd, detached: true };
  if (typeof Deno === "undefined") {
    const child = Bun.spawn(["/bin/sh", ...args], { ...options, stdio: ["pipe", "pipe", "ignore"] });
    return { exited: child.exited, stdout: child.stdout, signal: (name) => process.kill(-child.pid, name) };
  }
  const child = new Deno.Command("/bin/sh", {
    ...options,
    args,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const exited = child.status.then(({ code }) => code);
  return { exited, stdout: child.stdout, signal: (name) => Deno.kill(-child.pid, name) };
}

function signalGroup(group: Group, name: "SIGTERM" | "SIGKILL"): void {
  try {
    group.signal(name);
  } catch (error) {
    // The group is gone. macOS says EPERM when only zombies are left, and Deno gives no code.
    if (!hasCode(error, "ESRCH", "EPERM") && !/^(?:NotFound|PermissionDenied)$/.test((error as Error).name))
      throw error;
  }
}

function collectEnds(stream: ReadableStream<Uint8Array>): { done: Promise<void>; text(): string } {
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
  const group = startGroup(["-c", withErrors ? `${SUPERVISED} 2>&1` : SUPERVISED, "sh", command], cwd);
  const output = collectEnds(group.stdout);
  const code = await before(AbortSignal.timeout(timeoutMs), group.exited);
  signalGroup(group, "SIGTERM");
  await before(AbortSignal.timeout(GRACE_MS), Promise.all([group.exited, output.done]));
  signalGroup(group, "SIGKILL");
  return { code, output: output.text() };
}

/** Starts a program that outlives this one. It shares no pipe with the hook, so the client does not wait for it. */
export function startDetached([program, ...args]: [string, ...string[]], env: Record<string, string> = {}): void {
  const options = { cwd: "/", detached: true };
  if (typeof Deno === "undefined") {
    Bun.spawn([program, ...args], {
      ...options,
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "ignore"],
    }).unref();
  } else
    new Deno.Command(program, { ...options, args, env, stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}
