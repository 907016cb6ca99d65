// A mod that does not load says nothing, so this looks for each known cause.
import type { Config } from "../config/load.ts";
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { readInstallRecord } from "../contract/install-record.ts";
import { join } from "../deps/path.ts";
import { notesThresholds } from "../handoff/notes/threshold.ts";
import { asChecksums, checksumOf } from "../install/manifest.ts";
import { type Mod, modPaths, pluginName } from "../install/mods.ts";
import { wasUnmasked } from "../mask/presence.ts";
import { isSupported, OLDEST_CLIENT } from "../mod/version.ts";
import { readText } from "../system/read-files.ts";
import { asObject } from "../text/json.ts";
import type { Client } from "./client.ts";
import { type Finding, warning } from "./finding.ts";
import { type Install, reinstall } from "./installs.ts";
import type { Setup } from "./setup.ts";

/** What the checks of one run of the doctor share. */
export interface Scene {
  setup: Setup;
  client: Client;
  config: Config;
}

function damage(mod: Mod, install: Install): string | undefined {
  const parent = install.scope?.claudeDir ?? install.folder;
  const { folder, files } = modPaths(mod);
  const texts = Object.values(files).map((path) => readText(join(parent, path)));
  if (texts.every((text) => text === undefined))
    return `It is not installed. ${mod === "autopilot" ? 'Add --autopilot to "baton install".' : reinstall(install)}`;
  if (texts.includes(undefined)) return `${join(parent, folder)} is incomplete. ${reinstall(install)}`;
  const recorded = asChecksums(readInstallRecord(install.folder).skills)[files.module];
  const isEdited = recorded && recorded !== checksumOf(readText(join(parent, files.module)) ?? "");
  return isEdited
    ? `${join(parent, files.module)} has been changed, and may not load. ${reinstall(install)}`
    : undefined;
}

function turnedOffInClient(mod: Mod, { sources }: Setup): string | undefined {
  const setting = ({ file }: Setup["sources"][number]) =>
    asObject(file.value.enabledPlugins)[`${pluginName(mod)}@skills-dir`];
  const strongest = sources.findLast((source) => setting(source) !== undefined);
  return strongest && setting(strongest) === false ? `"enabledPlugins" in ${strongest.path} turns it off.` : undefined;
}

function tooOld({ version }: Client): string | undefined {
  if (!version || isSupported(version)) return undefined;
  return `It needs the mods of Claude Code ${OLDEST_CLIENT} or later, and this is ${version}. Run "claude update".`;
}

/** Why the client would not load the mod, as a sentence or two. */
const loadProblem = (mod: Mod, install: Install, { setup, client }: Scene): string | undefined =>
  damage(mod, install) ?? turnedOffInClient(mod, setup) ?? tooOld(client);

function switchedOff(names: Feature[], { features }: Config): string | undefined {
  const name = names.find((feature) => !isEnabled(feature, features));
  return name && (features[name] ? `BATON_DISABLE turns off ${name}.` : `"features.${name}" is false in baton.json.`);
}

/** "on", or why it is not. A plugin has no autopilot. */
export function autopilotState(install: Install, scene: Scene): string | undefined {
  if (!install.scope) return undefined;
  const problem = loadProblem("autopilot", install, scene) ?? switchedOff(["autopilot", "handoff"], scene.config);
  if (problem) return problem;
  if (!scene.client.version)
    return `Found no Claude Code to ask for its version. Autopilot needs ${OLDEST_CLIENT} or later.`;
  const hasThreshold = notesThresholds(scene.config.handoff.notesAt, undefined).length > 0;
  return hasThreshold ? "on" : '"handoff.notesAt" is off in baton.json.';
}

const NOT_LOADED =
  "The client did not load its mod at the latest prompt in this project. It loads a project's mod only in a folder " +
  "that you have trusted, and your organisation may restrict mods. `claude --debug` logs the cause.";

function maskProblem(install: Install, scene: Scene): string | undefined {
  if (!install.features.includes("mask") || switchedOff(["mask"], scene.config)) return undefined;
  return loadProblem("mask", install, scene) ?? (wasUnmasked(scene.setup.project) ? NOT_LOADED : undefined);
}

export function* checkMods(install: Install, scene: Scene): Generator<Finding> {
  const problem = install.manifest && maskProblem(install, scene);
  if (problem) {
    const fix = "Mend that, or install with --without mask.";
    yield warning("mask-off", install.folder, `Secrets in tool output are not masked. ${problem}`, fix);
  }
  const state = readInstallRecord(install.folder).autopilot === true && autopilotState(install, scene);
  if (state && state !== "on")
    yield warning(
      "autopilot-off",
      install.folder,
      `Autopilot is off. ${state}`,
      "Mend that, or install with --no-autopilot.",
    );
}
