// The way past an objection: the user types `baton:allow` in the next prompt, and the stopped call passes once.
import { claim, removeFile } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state.ts";

export const ALLOW = "baton:allow";
export const WAY_PAST = `to let this call run once, put ${ALLOW} in your next prompt.`;
export const STATE_FOLDER = "guard";

/** The latest call that was stopped in a conversation. */
export interface Stopped {
  /** The same for the same call in the same folder. */
  key: string;
  /** Redacted, to show. */
  call: string;
  rule: string;
  /** Set once the user has allowed it. */
  grant?: { id: string; promptId?: string };
}

const records = stateRecords<Stopped>(STATE_FOLDER, 1);
const grantName = (session: string): string => `${session}.allowed`;

/** What Claude says of a call, and how long it waits, may differ when it tries again. */
export function keyOf(tool: string, input: Record<string, unknown>, cwd: string): Promise<string> {
  const { description: _description, timeout: _timeout, ...rest } = input;
  return runtime.sha256(JSON.stringify([tool, cwd, Object.entries(rest).sort(([a], [b]) => a.localeCompare(b))]));
}

export const noteStopped = (session: string, call: Stopped): void => records.write(session, call);

/** Quoting an objection, or anything else that holds the word, is not saying it. */
export function saysAllow(typed: string): boolean {
  const own = typed
    .replace(/```.*?(?:```|$)/gs, "")
    .replace(/^\s*>.*/gm, "")
    .replace(/\s+/g, " ")
    .toLowerCase();
  return /(?<![\w/.:-])baton:allow(?![\w-])/.test(own.replaceAll(`put ${ALLOW} in your next prompt`, ""));
}

/** Each prompt of the user's ends the offer, and any grant that was not used. Returns the call that is now allowed. */
export function answerOffer(session: string, allows: boolean, promptId: string | undefined): Stopped | undefined {
  const call = records.read(session);
  for (const path of [records.path(session), records.path(grantName(session))])
    if (runtime.stat(path)) removeFile(path);
  if (!call || !allows) return undefined;
  records.write(grantName(session), { ...call, grant: { id: `${runtime.pid}-${Date.now()}`, promptId } });
  return call;
}

/** The grant for this call, which is then used up. Of two calls at the same time, one gets it. */
export function takeGrant(session: string, key: string): Stopped["grant"] {
  const path = records.path(grantName(session));
  const call = records.read(grantName(session));
  if (call?.key !== key || !call.grant || !claim(`${path}.${call.grant.id}`)) return undefined;
  removeFile(path);
  return call.grant;
}
