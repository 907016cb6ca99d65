// The client starts every registered copy of Baton at each event: the user's, the project's and a plugin.
// A fixed order says which of them runs a feature.
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { exists, realFolder } from "../system/files.ts";
import { batonDir, COPY_PATH, claudeDir, projectDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { choiceOf, chosenFeatures, FEATURES } from "./choice.ts";
import type { CommonFields, EventName } from "./events.ts";
import type { CopyLevel } from "./registered.ts";

/** These are the user's before they are the project's, which therefore cannot loosen them. */
const PROTECTIONS: Feature[] = ["guard", "undo", "mask"];
const PROTECTION_ORDER: CopyLevel[] = ["user", "plugin", "project"];
/** The project's copy comes first because its config needs no trust. */
const USUAL_ORDER: CopyLevel[] = ["project", "user", "plugin"];

/** The levels before this copy's own at which another may lie. Most machines have none, and read no settings. */
function levelsBefore(feature: Feature, project: string): CopyLevel[] {
  const signs: Record<CopyLevel, string> = {
    user: join(claudeDir(), COPY_PATH),
    project: join(project, ".claude", COPY_PATH),
    plugin: join(claudeDir(), "plugins/installed_plugins.json"),
  };
  const own = (["user", "project"] as const).find((level) => realFolder(signs[level]) === realFolder(batonDir()));
  const order = PROTECTIONS.includes(feature) ? PROTECTION_ORDER : USUAL_ORDER;
  return order.slice(0, order.indexOf(own ?? "plugin")).filter((level) => exists(signs[level]));
}

/** Tells whether this process runs a feature: it is installed, it is on, and no copy that comes first runs it. */
export function featuresToRun(name: EventName, event: CommonFields, configured: Record<Feature, boolean>) {
  const chosen = chosenFeatures(choiceOf(batonDir()));
  const project = projectDir(event.cwd);
  const decided = new Map<Feature, Promise<boolean>>();

  async function decide(feature: Feature): Promise<boolean> {
    if (!isEnabled(feature, configured) || (FEATURES.includes(feature) && !chosen.includes(feature))) return false;
    // The doctor starts one copy at a time, and Copilot runs only the project's.
    const levels = runtime.env("BATON_PROBE") || runtime.env("COPILOT_CLI") ? [] : levelsBefore(feature, project);
    if (levels.length === 0) return true;
    const { isRunElsewhere } = await import("./registered.ts");
    // In doubt, acting twice is better than not at all.
    return !(await isRunElsewhere(feature, levels, name, event).catch(() => false));
  }

  return (feature: Feature): Promise<boolean> => {
    const decision = decided.get(feature) ?? decide(feature);
    decided.set(feature, decision);
    return decision;
  };
}
