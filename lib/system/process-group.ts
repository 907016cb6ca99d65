// Starts a program as the leader of a new process group, through each runtime's own call.
import { denoEnvironment } from "./deno.ts";
import { hasCode } from "./errors.ts";
import type { RunOptions } from "./interface.ts";

export type Argv = [string, ...string[]];
type Options = Pick<RunOptions, "cwd" | "env">;
type Signal = "SIGTERM" | "SIGKILL";

interface Leader {
  pid: number;
  /** A signal gives 128 and its number, as in a shell. */
  exited: Promise<number>;
  wasKilled(): boolean;
  stdout: AsyncIterable<Uint8Array>;
  stderr: AsyncIterable<Uint8Array>;
  /** Writes to stdin and closes it. The program need not read it. */
  send(input: string): void;
}

export interface Group extends Leader {
  signal(name: Signal): void;
  /** Kills whatever is left in the group. */
  end(): void;
}

const SIGNALLED = 128;
const ignore = (): void => {};

function startOnBun(argv: Argv, { cwd, env }: Options): Leader {
  const child = Bun.spawn(argv, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ["pipe", "pipe", "pipe"],
  });
  const { pid, exited, stdout, stderr, stdin } = child;
  const send = async (input: string) => {
    await stdin.write(input);
    await stdin.end();
  };
  return {
    pid,
    exited,
    stdout,
    stderr,
    wasKilled: () => child.signalCode !== null,
    send: (input) => void send(input).catch(ignore),
  };
}

function startOnDeno([program, ...args]: Argv, { cwd, env }: Options): Leader {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, ...denoEnvironment(env), detached: true, ...pipes }).spawn();
  let wasKilled = false;
  const exited = child.status.then(({ code, signal }) => {
    wasKilled = signal !== null;
    return code;
  });
  const send = async (input: string) => {
    const writer = child.stdin.getWriter();
    await writer.write(new TextEncoder().encode(input));
    await writer.close();
  };
  const { pid, stdout, stderr } = child;
  return { pid, exited, stdout, stderr, wasKilled: () => wasKilled, send: (input) => void send(input).catch(ignore) };
}

async function startOnNode([program, ...args]: Argv, { cwd, env }: Options): Promise<Leader> {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { signals } = process.getBuiltinModule("node:os").constants;
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: true });
  const exited = new Promise<number>((resolve) => {
    child.on("exit", (code, signal) => resolve(code ?? SIGNALLED + signals[signal ?? "SIGKILL"]));
  });
  await new Promise((resolve, reject) => child.on("spawn", resolve).on("error", reject));
  const { pid = Number.NaN, stdout, stderr, stdin } = child;
  const send = (input: string) => void stdin.on("error", ignore).end(input);
  return { pid, exited, stdout, stderr, wasKilled: () => child.signalCode !== null, send };
}

const start = typeof Deno !== "undefined" ? startOnDeno : typeof Bun !== "undefined" ? startOnBun : startOnNode;

function signalGroup({ pid }: Leader, name: Signal): void {
  try {
    if (typeof Deno === "undefined") process.kill(-pid, name);
    else Deno.kill(-pid, name);
  } catch (error) {
    // The group is gone. macOS says EPERM when only zombies are left, and Deno gives no code.
    if (!hasCode(error, "ESRCH", "EPERM") && !/^(?:NotFound|PermissionDenied)$/.test((error as Error).name))
      throw error;
  }
}

/** Waits on a pipe that only this process holds. */
const WATCHER = 'read -r _; kill -s KILL -- "-$1"';

/** The group ends with this process, even if the client kills the hook. Throws `ENOENT` when there is no such program. */
export async function startWatchedGroup(argv: Argv, options: Options): Promise<Group> {
  const leader = await start(argv, options);
  const watcher = await start(["/bin/sh", "-c", WATCHER, "sh", String(leader.pid)], { cwd: "/" });
  return {
    ...leader,
    signal: (name) => signalGroup(leader, name),
    end() {
      signalGroup(leader, "SIGKILL");
      signalGroup(watcher, "SIGKILL");
    },
  };
}

/** Starts a program that outlives this one. It shares no pipe with the hook, so the client does not wait for it. */
export function startDetached([program, ...args]: Argv, added: Record<string, string> = {}): void {
  const options = { cwd: "/", detached: true };
  if (typeof Deno !== "undefined") {
    const pipes = { stdin: "null", stdout: "null", stderr: "null" } as const;
    new Deno.Command(program, { ...options, args, env: added, ...pipes }).spawn().unref();
    return;
  }
  const env = { ...process.env, ...added };
  if (typeof Bun !== "undefined")
    Bun.spawn([program, ...args], { ...options, env, stdio: ["ignore", "ignore", "ignore"] }).unref();
  else
    process
      .getBuiltinModule("node:child_process")
      .spawn(program, args, { ...options, env, stdio: "ignore" })
      .unref();
}
