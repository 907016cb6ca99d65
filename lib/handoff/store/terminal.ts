import { readText } from "../../system/files.ts";
import { runtime } from "../../system/runtime.ts";
import { stateRecords } from "../../system/state.ts";
import { shortHash } from "../../text/hash.ts";

/** One run of the client. The start time tells it from a later process with the same pid. */
export interface Terminal {
  pid: number;
  /** Empty when there is no such process. */
  started: string;
}

async function startTime(pid: number): Promise<string> {
  if (runtime.platform !== "linux") {
    const env = { LC_ALL: "C", TZ: "UTC" };
    const { stdout } = await runtime.run(["/bin/ps", "-o", "lstart=", "-p", String(pid)], { env, timeoutMs: 2000 });
    return stdout.trim();
  }
  // proc(5): the name may hold spaces, the state follows it, and field 22 is the start in ticks since boot.
  const fields = readText(`/proc/${pid}/stat`)?.split(") ").at(-1)?.split(" ");
  if (!fields || fields[0] === "Z") return "";
  return `${fields[19]}@${readText("/proc/sys/kernel/random/boot_id")?.trim()}`;
}

export const terminalOf = async (pid: number): Promise<Terminal> => ({ pid, started: await startTime(pid) });

export async function isOpen({ pid, started }: Terminal): Promise<boolean> {
  return started !== "" && started === (await startTime(pid));
}

const records = stateRecords<{ session: string }>("terminals", 1);
const nameOf = ({ pid, started }: Terminal): string => `${pid}-${shortHash(started)}`;

/** The conversation that a terminal last had. This is the only link across /clear. */
export const sessionIn = (terminal: Terminal): string | undefined => records.read(nameOf(terminal))?.session;

export function enterSession(terminal: Terminal, session: string): void {
  if (sessionIn(terminal) !== session) records.write(nameOf(terminal), { session });
}
