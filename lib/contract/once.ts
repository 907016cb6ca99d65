// The client starts every registered copy of Baton at the same moment: the user's, the project's and a plugin.
// A feature goes to the first copy that claims it for this call. Only a running copy makes claims,
// so one that is broken or not registered takes nothing from the others.

import { type Feature, isEnabled } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { realFolder } from "../git/repository.ts";
import { exists } from "../system/files.ts";
import { batonDir, COPY_PATH, claudeDir, isInside, projectDir } from "../system/places.ts";
import { shortHash } from "../text/hash.ts";
import { choiceOf, chosenFeatures, FEATURES } from "./choice.ts";
import { addClaim, type Claim, type Copy, claimsPath, forgetOldClaims, recentClaims } from "./claims.ts";
import type { CommonFields, EventName } from "./events.ts";
import { EVENT_TABLE } from "./table.ts";

type Event = CommonFields & { tool_use_id?: string; source?: string };

const GUARD: string = "guard";
/** The guard is the user's before it is the project's. The rest go first to the project's copy, which needs no trust. */
const GUARD_ORDER: Copy["level"][] = ["user", "plugin", "project"];
const USUAL_ORDER: Copy["level"][] = ["project", "user", "plugin"];
const HEAD_START_MS = 400;
const POLL_MS = 1;

const isPresent = ({ folder }: Copy): boolean => exists(join(folder, "lib/launch.sh"));

function copiesFor(event: Event): { own: Copy; user: Copy; project: Copy } {
  const projectsClaudeDir = realFolder(join(projectDir(event.cwd), ".claude"));
  const user: Copy = { level: "user", folder: realFolder(join(claudeDir(), COPY_PATH)) };
  const project: Copy = { level: "project", folder: realFolder(join(projectsClaudeDir, COPY_PATH)) };
  const folder = realFolder(batonDir());
  const isProjects = folder === project.folder || isInside(projectsClaudeDir, folder);
  return { own: folder === user.folder ? user : { level: isProjects ? "project" : "plugin", folder }, user, project };
}

/** The features, of those `wanted`, that no other copy has claimed first. */
async function elect(name: EventName, event: Event, wanted: Feature[], isGuard: boolean): Promise<Feature[]> {
  const occasion = event.tool_use_id ?? event.prompt_id;
  // With nothing to tell one call from the next, an earlier claim could stand in for a check that never runs.
  if (isGuard && !occasion) return wanted;
  const call = shortHash([name, occasion, event.source, isGuard].join());
  const path = claimsPath(event.session_id, Boolean(event.tool_use_id));
  const { own, user, project } = copiesFor(event);
  const order = isGuard ? GUARD_ORDER : USUAL_ORDER;
  // A plugin's guard gives way only to the user's own copy, whatever a claim says of itself.
  const ranksHigher = ({ level, folder }: Copy) =>
    folder !== own.folder &&
    order.indexOf(level) < order.indexOf(own.level) &&
    (!isGuard || own.level === "project" || folder === user.folder);
  const competes = (copy: Copy) =>
    isPresent(copy) && chosenFeatures(choiceOf(copy.folder)).some((feature) => wanted.includes(feature));
  const claimsOfCall = (): Claim[] => recentClaims(path).filter((claim) => claim.call === call);

  // The first time, a copy waits for those that are installed. After that, only for those that it has seen run.
  const seen: Copy[] = recentClaims(path);
  if (seen.length === 0) forgetOldClaims(path);
  if (!seen.some(({ folder }) => folder === own.folder)) {
    seen.push(user, project, ...recentClaims(claimsPath(event.session_id, false)));
  }
  const awaited = [...new Map(seen.filter(ranksHigher).map((copy) => [copy.folder, copy])).values()].filter(competes);
  const hasClaimed = (copy: Copy) => claimsOfCall().some(({ folder }) => folder === copy.folder);
  for (const end = Date.now() + HEAD_START_MS; !awaited.every(hasClaimed) && Date.now() < end; ) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }

  addClaim(path, { call, ...own, features: wanted });
  const claims = claimsOfCall();
  const place = claims.findIndex(({ folder }) => folder === own.folder);
  const rivals = claims
    .slice(0, Math.max(place, 0))
    .filter((claim) => (!isGuard || ranksHigher(claim)) && isPresent(claim));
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
