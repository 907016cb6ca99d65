// The client starts every registered copy of Baton at each event: the user's, the project's and a plugin.
// A fixed order says which of them runs a feature.
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { exists, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { batonDir, COPY_PATH, claudeDir, projectDir } from "../system/standard-folders.ts";
import type { CommonFields, EventName } from "./events.ts";
import { choiceOf, chosenFeatures, FEATURES, featuresOf, isFirstRelease } from "./install-record.ts";
import { mayBeUnfollowed, noteFollowed, noteIfUnfollowed } from "./project-hooks.ts";
import type { CopyLevel } from "./registered.ts";
import { EVENT_TABLE } from "./table.ts";

/** These are the user's before they are the project's, which therefore cannot loosen them. */
const PROTECTIONS: Feature[] = ["guard", "undo", "mask"];

/** Whether a config key, such as `guard.rules` or `features.undo`, belongs to one of those. */
export const isProtectionKey = (key: string): boolean =>
  PROTECTIONS.some((feature) => key.startsWith(`${feature}.`) || key === `features.${feature}`);

const PROTECTION_ORDER: CopyLevel[] = ["user", "plugin", "project"];
/** The project's copy comes first because its config needs no trust. */
const USUAL_ORDER: CopyLevel[] = ["project", "user", "plugin"];

const BETWEEN_TURNS: EventName[] = ["SessionStart", "UserPromptSubmit", "Stop"];

/** For each feature, the levels before this copy's own at which another may lie. Most machines have none. */
function rivalLevels(name: EventName, project: string): (feature: Feature) => CopyLevel[] {
  const signs: Record<CopyLevel, string> = {
    user: join(claudeDir(), COPY_PATH),
    project: join(project, ".claude", COPY_PATH),
    plugin: join(claudeDir(), "plugins/installed_plugins.json"),
  };
  const folder = realFolder(batonDir());
  const installedAs = (["user", "project"] as const).find((level) => realFolder(signs[level]) === folder);
  const own = installedAs ?? (exists(join(folder, ".claude-plugin")) ? "plugin" : undefined);
  // No setting ranks a copy in another place. The doctor starts one copy at a time, and Copilot runs only the project's.
  if (!own || runtime.env("BATON_PROBE") || runtime.env("COPILOT_CLI")) return () => [];
  if (own === "project") noteFollowed(project);
  else if (BETWEEN_TURNS.includes(name)) noteIfUnfollowed(project);
  const mayRun = (level: CopyLevel) => exists(signs[level]) && !(level === "project" && mayBeUnfollowed(project));
  return (feature) => {
    // A user's copy of 0.1.0 gives way to no later one.
    const isUsersFirst = PROTECTIONS.includes(feature) || (own === "project" && isFirstRelease(signs.user));
    const order = isUsersFirst ? PROTECTION_ORDER : USUAL_ORDER;
    return order.slice(0, order.indexOf(own)).filter(mayRun);
  };
}

const outdated = (copy: string, level: CopyLevel): string =>
  `${copy} is Baton 0.1.0, so some features are its older ones, or act twice. Upgrade it with \`baton install --${level}\`.`;

/** Tells whether this process runs a feature: it is installed, it is on, and no copy that comes first runs it. */
export function featuresToRun(
  name: EventName,
  event: CommonFields,
  configured: Record<Feature, boolean>,
  problems: string[],
) {
  const chosen = chosenFeatures(choiceOf(batonDir()));
  const ofThisEvent = EVENT_TABLE.find((row) => row.event === name)?.features ?? [];
  const levelsBefore = rivalLevels(name, projectDir(event.cwd));
  const running = new Map<CopyLevel, string[]>();

  async function runningAt(level: CopyLevel): Promise<string[]> {
    const { runningCopies } = await import("./registered.ts");
    // In doubt, acting twice is better than not at all.
    const copies = await runningCopies(level, name, event).catch(() => []);
    running.set(level, copies);
    if (name === "SessionStart" && level !== "plugin")
      problems.push(...copies.filter(isFirstRelease).map((copy) => outdated(copy, level)));
    return copies;
  }

  return async (feature: Feature): Promise<boolean> => {
    if (!isEnabled(feature, configured) || (FEATURES.includes(feature) && !chosen.includes(feature))) return false;
    for (const level of ofThisEvent.includes(feature) ? levelsBefore(feature) : []) {
      const copies = running.get(level) ?? (await runningAt(level));
      if (copies.some((copy) => featuresOf(copy).includes(feature))) return false;
    }
    return true;
  };
}
