// Whether this mod is the one that masks in this client, and what it keeps meanwhile.
import type { Client } from "../../mod/client.ts";
import { isSupported } from "../../mod/version.ts";
import type { Concern } from "../objection.ts";
import { type Knowledge, loadSalt, survey } from "./knowledge.ts";
import type { Told } from "./rows.ts";

export interface State {
  knowledge: Knowledge;
  mark?: Promise<string | undefined>;
  claimed?: Promise<boolean>;
  learned?: Promise<unknown>;
  /** What the PreToolUse hook must check, with one list for each call that is running. */
  concerns: Set<Concern[]>;
  /** The secrets that Claude wrote out itself, and so could write again. */
  typedByClaude: Set<string>;
  told: Told;
}

/** What this mod writes to BATON_MASK. Undefined where it cannot act: then it stays out of the way, and the hooks say so. */
export function markOnce($: Client, state: State): Promise<string | undefined> {
  state.mark ??= Promise.all([$.session.version(), $.process.hookEnv()]).then(
    ([{ version }, { CLAUDE_PID }]) => (isSupported(version) ? `${CLAUDE_PID} ${$.plugin.root}` : undefined),
    () => undefined,
  );
  return state.mark;
}

/** Of a plugin's mod and an install's, the first one acts: neither could restore the other's placeholders. */
async function claimClient($: Client, state: State): Promise<boolean> {
  const [own, holder] = await Promise.all([markOnce($, state), $.env.get("BATON_MASK")]);
  if (!own || (holder !== own && holder?.split(" ")[0] === own.split(" ")[0])) return false;
  // This also tells the hooks that the mod has loaded.
  await Promise.all([$.env.set("BATON_MASK", own), $.env.set("BATON_MASK_IDLE_SINCE", undefined)]);
  return true;
}

/**
 * A survey that fails is tried again before the first output, which is withheld if it fails too. With a salt of this
 * run alone, a resumed conversation has to read a file again before editing it.
 */
export function learnOnce($: Client, state: State): Promise<unknown> {
  state.learned ??= Promise.allSettled([survey($, state.knowledge), loadSalt($, state.knowledge)]);
  return state.learned;
}

/** Await it before passing an event on, so that two installed mods take their turns. */
export function claimOnce($: Client, state: State): Promise<boolean> {
  state.claimed ??= claimClient($, state).catch(() => false);
  return state.claimed;
}

export async function isActive($: Client, state: State): Promise<boolean> {
  if (!(await claimOnce($, state))) return false;
  await learnOnce($, state);
  return state.knowledge.isOn;
}

/** The client does not say which plugins are mods. Where it says nothing, there may be some. */
async function hasOtherPlugins($: Client): Promise<boolean> {
  const plugins = (await $.state.get({ plugin: "engine", key: "plugins" }).catch(() => undefined))?.value;
  return plugins?.some(({ name, scope }) => scope !== "builtin" && !/^baton(?:-mask|-autopilot)?$/.test(name)) ?? true;
}

async function hasOtherHooksAfterTools($: Client): Promise<boolean> {
  const groups = (await $.settings.read({ key: "hooks" }).catch(() => undefined))?.PostToolUse ?? [];
  return groups.some(({ hooks = [] }) => hooks.some(({ command }) => !command?.includes("/baton/hooks/")));
}

/** Another mod can answer in a tool's place, and a hook can replace a result after it has been masked. */
export async function mayOthersSetResults($: Client): Promise<boolean> {
  return (await Promise.all([hasOtherPlugins($), hasOtherHooksAfterTools($)])).includes(true);
}
