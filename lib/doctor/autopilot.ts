import { isSupported, OLDEST_CLIENT } from "../autopilot/mod/version.ts";
import type { Config } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import { readRecord } from "../contract/choice.ts";
import { join } from "../deps/path.ts";
import { notesThresholds } from "../handoff/notes/threshold.ts";
import { AUTOPILOT_NAME, AUTOPILOT_PATH } from "../install/autopilot.ts";
import { readText } from "../system/files.ts";
import { asObject, parseObject } from "../text/json.ts";
import type { Client } from "./client.ts";
import { type Finding, warning } from "./finding.ts";
import type { Install } from "./installs.ts";

/** Why autopilot is off, as one sentence. Undefined when nothing here keeps it from running. */
export function autopilotProblem(clientVersion: string | undefined, claudeDir: string): string | undefined {
  const present = ["hooks/register.ts", "hooks/hooks.json", ".claude-plugin/plugin.json"].map(
    (path) => readText(join(claudeDir, AUTOPILOT_PATH, path)) !== undefined,
  );
  if (!present.includes(true)) return 'It is not installed. Add --autopilot to "baton install".';
  if (present.includes(false))
    return `${join(claudeDir, AUTOPILOT_PATH)} is incomplete. Install again with --autopilot.`;
  const settings = join(claudeDir, "settings.json");
  if (asObject(parseObject(readText(settings) ?? "")?.enabledPlugins)[`${AUTOPILOT_NAME}@skills-dir`] === false)
    return `"enabledPlugins" in ${settings} turns it off.`;
  if (!clientVersion) return `Found no Claude Code to ask for its version. Autopilot needs ${OLDEST_CLIENT} or later.`;
  if (!isSupported(clientVersion))
    return `It needs the mods of Claude Code ${OLDEST_CLIENT} or later, and this is ${clientVersion}. Run "claude update".`;
  return undefined;
}

function switchedOff({ features, handoff }: Config): string | undefined {
  const name = (["autopilot", "handoff"] as const).find((feature) => !isEnabled(feature, features));
  if (name) return features[name] ? `BATON_DISABLE turns off ${name}.` : `"features.${name}" is false in baton.json.`;
  return notesThresholds(handoff.notesAt, undefined).length > 0 ? undefined : '"handoff.notesAt" is off in baton.json.';
}

/** "on", or why it is not. A plugin has no autopilot. */
export function autopilotState({ scope }: Install, { version }: Client, config: Config): string | undefined {
  return scope && (autopilotProblem(version, scope.claudeDir) ?? switchedOff(config) ?? "on");
}

export function* checkAutopilot(install: Install, client: Client, config: Config): Generator<Finding> {
  const state = readRecord(install.folder).autopilot === true && autopilotState(install, client, config);
  if (!state || state === "on") return;
  const fix = "Mend that, or install with --no-autopilot.";
  yield warning("autopilot-off", install.folder, `Autopilot is off. ${state}`, fix);
}
