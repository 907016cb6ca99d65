import { type Config, loadConfig } from "../config/load.ts";
import type { Feature } from "../config/sections/features.ts";
import { hasCode, messageOf } from "../system/errors.ts";
import { projectDir, stateDir } from "../system/standard-folders.ts";
import type { CommonFields, EventName } from "./events.ts";
import { featuresToRun, isProtectionKey } from "./precedence.ts";
import { EVENT_TABLE } from "./table.ts";

/** Reports a problem that the feature can carry on from. */
export type Warn = (problem: unknown) => void;

/** Runs one feature's part of an event, if it is on. Its failure is reported, and leaves the others running. */
export type RunFeature = <T>(
  name: Feature,
  work: (config: Config, warn: Warn) => T | Promise<T>,
) => Promise<T | undefined>;

const WRITE_ERRORS = ["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "ENOTDIR", "EEXIST"];

/** When the state cannot be written, every file of every feature fails alike. That is one problem. */
function describeProblem(feature: Feature, problem: unknown): string {
  const message = messageOf(problem);
  const code = WRITE_ERRORS.find((each) => hasCode(problem, each));
  // A failed write names no path.
  const isState = code && (message.includes(stateDir()) || !message.includes("/"));
  return isState
    ? `cannot write to ${stateDir()} (${code}). Make it writable, or set XDG_STATE_HOME.`
    : `${feature}: ${message}`;
}

/** Of the keys that wait, those that this copy would obey. The project's own copy needs no trust for the rest. */
async function untrustedKeys(
  name: EventName,
  keys: string[],
  runsHere: (feature: Feature) => Promise<boolean>,
): Promise<string[]> {
  const features = keys.length > 0 ? (EVENT_TABLE.find((row) => row.event === name)?.features ?? []) : [];
  let runsProtection = false;
  for (const feature of features) {
    if (!(await runsHere(feature))) continue;
    if (!isProtectionKey(`features.${feature}`)) return keys;
    runsProtection = true;
  }
  return runsProtection ? keys.filter(isProtectionKey) : [];
}

/** Adds what goes wrong to `problems`. With `failClosed`, the guard's error is thrown on instead. */
export function featureRunner(
  name: EventName,
  event: CommonFields,
  problems: string[],
  failClosed: boolean,
): RunFeature {
  async function load() {
    const { config, waiting, ...loaded } = await loadConfig(projectDir(event.cwd));
    problems.push(...loaded.problems);
    const runsHere = featuresToRun(name, event, config.features, problems);
    const keys =
      name === "SessionStart" || name === "Stop" ? await untrustedKeys(name, Object.keys(waiting), runsHere) : [];
    if (keys.length > 0) problems.push(`run \`baton trust\` to allow this project's ${keys.join(", ")}.`);
    return { config, runsHere };
  }

  let loaded: Awaited<ReturnType<typeof load>> | undefined;
  return async (feature, work) => {
    const warn: Warn = (problem) => void problems.push(describeProblem(feature, problem));
    try {
      loaded ??= await load();
      if (!(await loaded.runsHere(feature))) return undefined;
      return await work(loaded.config, warn);
    } catch (error) {
      if (failClosed && feature === "guard") throw error;
      warn(error);
      return undefined;
    }
  };
}
