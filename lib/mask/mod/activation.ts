// Whether this mod is the one that masks in this client, and what it keeps meanwhile.
import type { Client } from "../../mod/client.ts";
import { isSupported } from "../../mod/version.ts";
import { type Knowledge, learn } from "./knowledge.ts";

export interface State {
  knowledge: Knowledge;
  claimed?: Promise<boolean>;
  learned?: Promise<void>;
  /** How many running calls hold or name one of the own secrets. */
  callsWithSecret: number;
}

/** Of a plugin's mod and an install's, the first one acts: neither could restore the other's placeholders. */
async function claimClient($: Client): Promise<boolean> {
  const [{ version }, { CLAUDE_PID }, holder] = await Promise.all([
    $.session.version(),
    $.process.hookEnv(),
    $.env.get("BATON_MASK"),
  ]);
  const own = `${CLAUDE_PID} ${$.plugin.root}`;
  if (!isSupported(version) || (holder?.startsWith(`${CLAUDE_PID} `) && holder !== own)) return false;
  // This also tells the hooks that the mod has loaded.
  await $.env.set("BATON_MASK", own);
  return true;
}

/** Resolves to whether this mod acts. The client goes on starting while it learns the secrets. */
export function beginOnce($: Client, state: State): Promise<boolean> {
  state.learned ??= learn($, state.knowledge);
  // A mod that cannot begin stays out of the way, and the hooks tell the user.
  state.claimed ??= claimClient($).catch(() => false);
  return state.claimed;
}

export async function isActive($: Client, state: State): Promise<boolean> {
  if (!(await beginOnce($, state))) return false;
  await state.learned;
  return state.knowledge.isOn;
}
