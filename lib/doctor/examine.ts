import { faultsIn } from "../contract/settings-faults.ts";
import { join } from "../deps/path.ts";
import { ownChecksums } from "../install/copy.ts";
import { configInForce } from "../install/in-force.ts";
import { redact } from "../secrets/redact.ts";
import { claudeDir } from "../system/standard-folders.ts";
import { plainText } from "../text/plain.ts";
import { checkConfig, checkState } from "./baton-config.ts";
import { type Client, checkClient, findClient } from "./client.ts";
import { checkCommand } from "./commands.ts";
import { checkInstalls } from "./copies.ts";
import { entriesOf, environmentOf } from "./entries.ts";
import { type Finding, fault } from "./finding.ts";
import { findInstalls } from "./installs.ts";
import { checkReach } from "./matchers.ts";
import { autopilotState, checkMods } from "./mods.ts";
import { checkNotices } from "./notices.ts";
import { checkOverlaps } from "./overlaps.ts";
import { type Probe, probeHooks } from "./probe.ts";
import { checkProfiles } from "./profile.ts";
import { checkFile, checkSwitches } from "./settings.ts";
import type { Setup } from "./setup.ts";

export interface Report {
  ok: boolean;
  project: string;
  client: Client;
  /** Without one, the gate is off. */
  hasGateCommand: boolean;
  installs: { level: string; folder: string; version?: string; features: string[]; autopilot?: string }[];
  hooks: Probe[];
  findings: Finding[];
}

/** One cause, such as a missing runtime, stops every hook of a copy. */
function failedProbes(probes: Probe[]): Finding[] {
  const failed = probes.filter(({ problem }) => problem);
  const byCause = Map.groupBy(failed, ({ copy, fix }) => `${copy} ${fix}`);
  return Array.from(byCause.values(), ([first, ...others]) => {
    const also = others.length > 0 ? ` So did ${others.map(({ event }) => event).join(", ")}.` : "";
    const problem = `Baton's ${first?.event} hook failed: ${first?.problem?.replace(/\.$/, "")}.${also}`;
    return fault("hook-failed", first?.where ?? "", problem, first?.fix ?? "");
  });
}

/** Faults first, each once, and with nothing that a terminal would act on or that should not be pasted. */
function tidy(findings: Finding[]): Finding[] {
  const clean = (text: string) => redact(plainText(text));
  const all = findings.map((f) => ({ ...f, where: plainText(f.where), problem: clean(f.problem), fix: clean(f.fix) }));
  const distinct = new Map(all.map((finding) => [JSON.stringify(finding), finding]));
  return [...distinct.values()].sort((a, b) => a.level.localeCompare(b.level));
}

export async function examine(setup: Setup): Promise<Report> {
  const { project, sources } = setup;
  const client = await findClient();
  const entries = entriesOf(setup);
  const installs = findInstalls(project, entries);
  const hooks = probeHooks(installs, setup);
  const batons = new Set(installs.flatMap((install) => install.entries));
  const others = entries.filter((entry) => !batons.has(entry));
  const loaded = sources.filter(({ file }) => !faultsIn(file.value).some(({ dropsFile }) => dropsFile));
  const usersOwn = environmentOf(sources.filter(({ level }) => level === "user" || level === "managed"));
  const registered = installs.filter(({ entries }) => entries.length > 0).map(({ folder }) => folder);
  const inForce = await configInForce(project, registered);
  const scene = { setup, client, config: inForce.config };
  const fix = "Run `baton install --user`, or `baton install --project` in a project.";
  const findings = tidy([
    ...setup.findings,
    ...sources.flatMap((source) => [...checkFile(source, client)]),
    ...checkSwitches(loaded),
    ...(installs.length > 0
      ? []
      : [fault("not-installed", join(claudeDir(), "settings.json"), "Baton is not installed.", fix)]),
    // A file that cannot be read may well register the copy.
    ...[...checkInstalls(installs, await ownChecksums())].filter(
      ({ check }) => check !== "not-registered" || setup.findings.length === 0,
    ),
    ...failedProbes(hooks),
    ...entries.flatMap((entry) => [...checkReach(entry), ...checkCommand(entry)]),
    ...checkProfiles(others, usersOwn),
    ...checkOverlaps(project, installs, others, inForce.config),
    ...checkClient(
      client,
      installs.flatMap(({ features }) => features),
    ),
    ...installs.flatMap((install) => [...checkMods(install, scene)]),
    ...checkConfig(project, inForce),
    ...checkNotices(installs, loaded, inForce.config),
    ...checkState(),
  ]);
  return {
    ok: findings.every(({ level }) => level !== "fault"),
    project,
    client,
    hasGateCommand: inForce.config.gate.command.trim() !== "",
    installs: installs.map((install) => {
      const { level, folder, manifest, features } = install;
      const autopilot = autopilotState(install, scene);
      return { level, folder, version: manifest?.version, features, autopilot };
    }),
    hooks: hooks.map((hook) => ({ ...hook, problem: hook.problem && redact(plainText(hook.problem)) })),
    findings,
  };
}
