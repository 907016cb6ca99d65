import { readText } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { stateRecords } from "../../system/state-records.ts";
import { removeFile } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";

/** One run of the client. The start time tells it from a later process with the same pid. */
export interface Terminal {
  pid: number;
  /** Empty when there is no such process. */
  started: string;
  /** The pid namespace in which `pid` means this process. */
  namespace?: string;
}

function pidNamespace(): string | undefined {
  try {
    return runtime.readLink("/proc/self/ns/pid");
  } catch {
    // Only Linux has them.
    return undefined;
  }
}

const bootId = (): string => readText("/proc/sys/kernel/random/boot_id")?.trim() ?? "";

async function startTime(pid: number): Promise<string> {
  if (runtime.platform !== "linux") {
    const env = { LC_ALL: "C", TZ: "UTC" };
    const { stdout } = await runtime.run(["/bin/ps", "-o", "lstart=", "-p", String(pid)], { env, timeoutMs: 2000 });
    return stdout.trim();
  }
  // proc(5): the name may hold spaces, the state follows it, and field 22 is the start in ticks since boot.
  const fields = readText(`/proc/${pid}/stat`)?.split(") ").at(-1)?.split(" ");
  if (!fields || fields[0] === "Z") return "";
  return `${fields[19]}@${bootId()}`;
}

export const terminalOf = async (pid: number): Promise<Terminal> => ({
  pid,
  started: await startTime(pid),
  namespace: pidNamespace(),
});

/** A client in another container or system cannot be seen from here, whether it lives or not. A reboot ends them all. */
export function isOutOfSight({ started, namespace }: Terminal): boolean {
  const [, boot] = started.split("@");
  if (started && (boot !== undefined) !== (runtime.platform === "linux")) return true;
  return namespace !== undefined && namespace !== pidNamespace() && boot === bootId();
}

/** A client that is out of sight counts as open, so that its work is never taken for a crash's. */
export async function isOpen(terminal: Terminal): Promise<boolean> {
  return isOutOfSight(terminal) || (terminal.started !== "" && terminal.started === (await startTime(terminal.pid)));
}

const records = stateRecords<{ session: string }>("terminals", 1);
const nameOf = ({ pid, started }: Terminal): string => `${pid}-${shortHash(started)}`;

/** The conversation that a terminal last had. This is the only link across /clear. */
export const sessionIn = (terminal: Terminal): string | undefined => records.read(nameOf(terminal))?.session;

export function enterSession(terminal: Terminal, session: string): void {
  if (sessionIn(terminal) === session) return;
  // Replacing a file makes ext4 start writing it to disk, and this one is of no use after a restart.
  removeFile(records.path(nameOf(terminal)));
  records.write(nameOf(terminal), { session });
}
