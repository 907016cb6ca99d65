// The client starts every registered copy of Baton at the same moment: the user's, the project's and a plugin.
// A feature goes to the first copy that claims it for this call. Only a running copy makes claims,
// so one that is broken or not registered takes nothing from the others.

import { type Feature, isEnabled } from "../config/sections/features.ts";
import { exists } from "../system/files.ts";
import { batonDir, projectDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";
import { clipMiddle } from "../text/shorten.ts";
import { choiceOf, chosenFeatures, FEATURES } from "./choice.ts";
import {
  addClaim,
  type Claim,
  claimsOfCall,
  claimsPath,
  forgetOldClaims,
  knownCopies,
  openRound,
  recentLines,
} from "./claims.ts";
import { type Copy, copiesFor, isPresent, outranksOwn } from "./copies.ts";
import type { CommonFields, EventName } from "./events.ts";
import { EVENT_TABLE } from "./table.ts";

type Event = CommonFields & Partial<Record<"tool_use_id" | "tool_input" | "prompt" | "source" | "message", unknown>>;

const GUARD: Feature = "guard";
const HEAD_START_MS = 400;
const POLL_MS = 1;
const SAMPLED_LENGTH = 10_000;

/** The same in every copy. Where the client sends no id, what the event is about stands in for one. */
function callOf(name: EventName, event: Event, isGuard: boolean): string {
  const { tool_use_id, tool_input, prompt_id, prompt, source, message, cwd } = event;
  const subject = String(tool_use_id ?? JSON.stringify(tool_input) ?? prompt_id ?? prompt);
  const sample = [subject.length, clipMiddle(subject, SAMPLED_LENGTH)];
  return shortHash(JSON.stringify([name, projectDir(cwd), sample, source, message, isGuard]));
}

function haveClaimed(folders: string[], claims: Claim[], own: Copy): boolean {
  const round = openRound(claims, own);
  return folders.every((folder) => claims.some((claim) => claim.round === round && claim.folder === folder));
}

/** The features, of those `wanted`, that no other copy has claimed first. */
async function elect(name: EventName, event: Event, wanted: Feature[], isGuard: boolean): Promise<Feature[]> {
  const call = callOf(name, event, isGuard);
  const path = claimsPath(event.session_id, "tool_input" in event);
  const copies = copiesFor(projectDir(event.cwd));
  const { own } = copies;
  const claim = (round: number) => addClaim(path, { call, round, atMs: Date.now(), ...own, features: wanted });
  // The user's guard reads no claims, so nothing that a project does can make it give way. The clock numbers its rounds.
  if (isGuard && own === copies.user) {
    if (!exists(path)) forgetOldClaims(path);
    claim(Date.now());
    return wanted;
  }

  const lines = recentLines(path);
  if (lines.length === 0) forgetOldClaims(path);
  const outranks = (other: Copy) => outranksOwn(other, copies, isGuard);
  const higher = knownCopies(lines, event.session_id, copies).filter(outranks);
  const awaited = [...new Set(higher.map(({ folder }) => folder))].filter(
    (folder) => isPresent(folder) && chosenFeatures(choiceOf(folder)).some((feature) => wanted.includes(feature)),
  );
  let earlier = claimsOfCall(lines, call);
  // The doctor starts one copy at a time.
  const patience = runtime.env("BATON_PROBE") ? 0 : HEAD_START_MS;
  for (const end = Date.now() + patience; !haveClaimed(awaited, earlier, own) && Date.now() < end; ) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    earlier = claimsOfCall(recentLines(path), call);
  }
  const round = openRound(earlier, own);
  claim(round);

  const claims = claimsOfCall(recentLines(path), call).filter((other) => other.round === round);
  const place = claims.findIndex(({ folder }) => folder === own.folder);
  const rivals = claims.filter((other, at) => at < place && (!isGuard || outranks(other)) && isPresent(other.folder));
  return wanted.filter((feature) => !rivals.some(({ features }) => features.includes(feature)));
}

/** Tells whether this process runs a feature: it is installed, it is on, and no other copy runs it for this event. */
export function featuresToRun(name: EventName, event: Event, configured: Record<Feature, boolean>) {
  const chosen = chosenFeatures(choiceOf(batonDir()));
  const isOn = (feature: Feature) =>
    isEnabled(feature, configured) && (chosen.includes(feature) || !FEATURES.includes(feature));
  const shared = EVENT_TABLE.find((row) => row.event === name)?.features.filter(isOn) ?? [];
  const elections = new Map<boolean, Promise<Feature[]>>();
  return async (feature: Feature): Promise<boolean> => {
    if (!shared.includes(feature)) return isOn(feature);
    // The features of one event depend on each other's results, so all but the guard are claimed together.
    const isGuard = feature === GUARD;
    const wanted = shared.filter((other) => (other === GUARD) === isGuard);
    // Where claims cannot be kept, acting twice is better than not at all.
    const election = elections.get(isGuard) ?? elect(name, event, wanted, isGuard).catch(() => wanted);
    elections.set(isGuard, election);
    return (await election).includes(feature);
  };
}
