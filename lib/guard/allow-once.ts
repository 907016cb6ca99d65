// The way past an objection: the user types `baton:allow` in the next prompt, and the stopped call passes once.
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { statePath, stateRecords } from "../system/state-records.ts";
import { appendText, claim, removeFile } from "../system/write-files.ts";
import { ALLOW } from "../text/consent.ts";
import { parseObject } from "../text/json.ts";
import { wasMadeByClient } from "../transcript/last-prompt.ts";

export const STATE_FOLDER = "guard";
const MOST_OFFERED = 9;

export interface Stopped {
  /** The same for the same call in the same folder. */
  key: string;
  /** Redacted, to show. */
  call: string;
  rule: string;
}

const grants = stateRecords<{ key: string; id: string; promptId?: string }>(STATE_FOLDER, 1);
const stopsPath = (session: string): string => statePath(STATE_FOLDER, session, ".stopped");

/** What Claude says of a call, and how long it waits, may differ when it tries again. */
export function keyOf(tool: string, input: Record<string, unknown>, cwd: string): Promise<string> {
  const { description: _description, timeout: _timeout, ...rest } = input;
  return runtime.sha256(JSON.stringify([tool, cwd, Object.entries(rest).sort(([a], [b]) => (a < b ? -1 : 1))]));
}

export const noteStopped = (session: string, call: Stopped): void =>
  appendText(stopsPath(session), `${JSON.stringify(call)}\n`);

/** The calls that were stopped since the user's last prompt, the latest last. */
export function stoppedCalls(session: string): Stopped[] {
  const all = (readText(stopsPath(session)) ?? "")
    .split("\n")
    .flatMap((line) => (parseObject(line) as Stopped | undefined) ?? []);
  return all.filter(({ key }, at) => all.findLastIndex((other) => other.key === key) === at).slice(-MOST_OFFERED);
}

/** The latest call, unless the prompt picks another by its number. Undefined when its words point to an earlier one. */
export function callMeant(calls: Stopped[], typed: string, choice: number | undefined): Stopped | undefined {
  if (calls.length > 1 && choice) return calls[choice - 1];
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const said = wordsOf(typed.replace(/baton:allow/gi, "")).filter((word) => word !== "the");
  const hits = ({ call, rule }: Stopped) => said.filter((word) => wordsOf(`${call} ${rule}`).includes(word));
  const latest = calls.at(-1);
  return latest && calls.flatMap(hits).every((word) => hits(latest).includes(word)) ? latest : undefined;
}

/** Each prompt of the user's ends a grant that was not used. */
export function dropGrant(session: string): void {
  if (runtime.stat(grants.path(session))) removeFile(grants.path(session));
}

export function endOffer(session: string): void {
  dropGrant(session);
  if (runtime.stat(stopsPath(session))) removeFile(stopsPath(session));
}

export function grant(session: string, { key }: Stopped, promptId: string | undefined): void {
  grants.write(session, { key, id: `${runtime.pid}-${Date.now()}`, promptId });
}

/** Whether the user has allowed this call. That uses the grant up. Of two calls at the same time, one gets it. */
export async function takeGrant(session: string, key: string, transcript: string): Promise<boolean> {
  const granted = grants.read(session);
  if (granted?.key !== key || !claim(`${grants.path(session)}.${granted.id}`)) return false;
  removeFile(grants.path(session));
  return !(await wasMadeByClient(transcript, granted.promptId, ALLOW));
}
