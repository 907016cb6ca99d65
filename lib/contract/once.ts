// The client starts every registered copy of Baton at the same moment: the user's, the project's and a plugin.
// A feature goes to the first copy that claims it for this call. Only a running copy makes claims,
// so one that is broken or not registered takes nothing from the others.

import { type Feature, isEnabled } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { exists } from "../system/files.ts";
import { batonDir, COPY_PATH, claudeDir, isInside, projectDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";
import { choiceOf, chosenFeatures, FEATURES } from "./choice.ts";
import { addClaim, type Copy, claimsPath, forgetOldClaims, mentions, parseClaims, recentLines } from "./claims.ts";
import type { CommonFields, EventName } from "./events.ts";
import { EVENT_TABLE } from "./table.ts";

type Event = CommonFields & { tool_use_id?: string; source?: string };
type Copies = Record<"own" | "user" | "project", Copy>;

const GUARD: Feature = "guard";
/** The guard is the user's before it is the project's. The rest go first to the project's copy, which needs no trust. */
const GUARD_ORDER: Copy["level"][] = ["user", "plugin", "project"];
const USUAL_ORDER: Copy["level"][] = ["project", "user", "plugin"];
const HEAD_START_MS = 400;
const POLL_MS = 1;

const isPresent = (folder: string): boolean => exists(join(folder, "lib/launch.sh"));

// Asking first is faster than catching, and most projects have no copy.
const realFolder = (folder: string): string => (runtime.stat(folder) ? runtime.realPath(folder) : folder);

function copiesFor(event: Event): Copies {
  const projectsClaudeDir = realFolder(join(projectDir(event.cwd), ".claude"));
  const user: Copy = { level: "user", folder: realFolder(join(claudeDir(), COPY_PATH)) };
  const project: Copy = { level: "project", folder: realFolder(join(projectsClaudeDir, COPY_PATH)) };
  const folder = realFolder(batonDir());
  const isProjects = folder === project.folder || isInside(projectsClaudeDir, folder);
  return { own: folder === user.folder ? user : { level: isProjects ? "project" : "plugin", folder }, user, project };
}

/** Those that this copy has seen run. The first time, also those that are installed. */
function otherCopies(event: Event, path: string, { own, user, project }: Copies): Copy[] {
  const lines = recentLines(path);
  if (lines.length === 0) forgetOldClaims(path);
  const others = lines.filter((line) => !mentions(line, own.folder));
  if (others.length < lines.length) return parseClaims(others);
  return [user, project, ...parseClaims([...others, ...recentLines(claimsPath(event.session_id, false))])];
}

/** The features, of those `wanted`, that no other copy has claimed first. */
async function elect(name: EventName, event: Event, wanted: Feature[], isGuard: boolean): Promise<Feature[]> {
  const occasion = event.tool_use_id ?? event.prompt_id;
  // With nothing to tell one call from the next, an earlier claim could stand in for work that is never done.
  if (!occasion && (isGuard || "tool_name" in event)) return wanted;
  const call = shortHash([name, occasion, event.source, isGuard].join());
  const path = claimsPath(event.session_id, Boolean(event.tool_use_id));
  const copies = copiesFor(event);
  const { own, user } = copies;
  const claim = () => addClaim(path, { call, ...own, features: wanted });
  // The user's guard reads no claims, so nothing that a project does can make it give way.
  if (isGuard && own === user) {
    if (!exists(path)) forgetOldClaims(path);
    claim();
    return wanted;
  }

  const order = isGuard ? GUARD_ORDER : USUAL_ORDER;
  // A plugin's guard gives way only to the user's own copy, whatever a claim says of itself.
  const ranksHigher = ({ level, folder }: Copy) =>
    folder !== own.folder &&
    order.indexOf(level) < order.indexOf(own.level) &&
    (!isGuard || own.level === "project" || folder === user.folder);
  const claimsOfCall = () => parseClaims(recentLines(path).filter((line) => mentions(line, call)));
  const higher = new Set(
    otherCopies(event, path, copies)
      .filter(ranksHigher)
      .map(({ folder }) => folder),
  );
  const awaited = [...higher].filter(
    (folder) => isPresent(folder) && chosenFeatures(choiceOf(folder)).some((feature) => wanted.includes(feature)),
  );
  const hasClaimed = (folder: string) => claimsOfCall().some((other) => other.folder === folder);
  for (const end = Date.now() + HEAD_START_MS; !awaited.every(hasClaimed) && Date.now() < end; ) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }

  claim();
  const claims = claimsOfCall();
  const earlier = claims.slice(
    0,
    Math.max(
      0,
      claims.findIndex(({ folder }) => folder === own.folder),
    ),
  );
  const rivals = earlier.filter((other) => (!isGuard || ranksHigher(other)) && isPresent(other.folder));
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
