// Whether each copy of Baton is whole, current and registered.
import { isFirstRelease } from "../contract/install-record.ts";
import { EVENT_TABLE } from "../contract/table.ts";
import { join } from "../deps/path.ts";
import { ownHandoffIn } from "../handoff/notes/skill.ts";
import { readExactly } from "../install/changes.ts";
import { batonVersion, type Checksums, checksumOf, isOlder } from "../install/manifest.ts";
import { hookGroups } from "../install/registration.ts";
import { settingsPath } from "../install/scope.ts";
import { HANDOFF_SKILL } from "../install/skills.ts";
import { exists } from "../system/read-files.ts";
import { claudeDir } from "../system/standard-folders.ts";
import { asObjects, asString } from "../text/json.ts";
import { someOf } from "../text/wording.ts";
import { type Finding, fault, warning } from "./finding.ts";
import { type Install, reinstall } from "./installs.ts";

function* checkFiles(install: Install): Generator<Finding> {
  const { folder, manifest } = install;
  const [missing, changed]: [string[], string[]] = [[], []];
  for (const [path, checksum] of Object.entries(manifest?.checksums ?? {})) {
    const text = readExactly(join(folder, path));
    // `cp -r DIR/*` leaves the hidden files behind, and no hook needs one.
    if (text === undefined && !path.startsWith(".")) missing.push(path);
    else if (text !== undefined && checksumOf(text) !== checksum) changed.push(path);
  }
  if (!manifest || missing.length > 0) {
    const problem = manifest ? `The copy lacks ${someOf(missing, 3)}.` : "The copy is missing.";
    yield fault("damaged-copy", folder, problem, reinstall(install));
  }
  if (changed.length > 0) {
    const fix = `${reinstall(install)} Your version is then kept beside Baton's.`;
    yield warning("changed-copy", folder, `${someOf(changed, 3)} changed after the install.`, fix);
  }
}

/** Between releases the version stays the same while the code moves on. */
const differsFrom = (own: Checksums, { manifest }: Install): boolean =>
  Object.keys(manifest?.checksums ?? {}).length > 0 &&
  Object.keys(own).some((path) => !path.endsWith(".json") && manifest?.checksums[path] !== own[path]);

function* checkAge(install: Install, newest: string, own: Checksums): Generator<Finding> {
  const version = install.manifest?.version;
  if (version && isOlder(version, newest)) {
    const fix = `${reinstall(install).slice(0, -1)}, with Baton ${newest}.`;
    yield warning("stale-copy", install.folder, `The copy is Baton ${version}, and there is ${newest}.`, fix);
  } else if (version === batonVersion() && differsFrom(own, install)) {
    yield warning("stale-copy", install.folder, "The copy is of another build than this baton.", reinstall(install));
  }
}

function* checkRegistration(install: Install): Generator<Finding> {
  const { level, scope, features, entries, manifest } = install;
  const where = entries[0]?.source.path ?? (scope ? settingsPath(scope) : install.folder);
  if (entries.length === 0) {
    return yield fault(
      "not-registered",
      where,
      `${install.folder} is there, but is not registered.`,
      reinstall(install),
    );
  }
  // Another version has another table.
  if (manifest?.version !== batonVersion()) return;
  const groups = hookGroups(level, features);
  for (const { event, matcher = "" } of EVENT_TABLE.filter((row) => groups.has(row.event))) {
    const own = entries.filter((entry) => entry.event === event);
    const [first] = own;
    const onFailure = asObjects(groups.get(event)?.hooks)[0]?.onFailure;
    if (!first) yield fault("not-registered", where, `Baton's ${event} hook is not registered.`, reinstall(install));
    else if (first.matcher !== matcher || first.hook.if || first.hook.async || first.hook.onFailure !== onFailure) {
      yield warning("changed-entry", first.where, `Baton's ${event} entry is not as installed.`, reinstall(install));
    }
    // The client runs equal commands once, but not two spellings of one path.
    const spellings = new Map(own.map((entry) => [`${asString(entry.hook.command)}${entry.hook.args}`, entry]));
    for (const again of [...spellings.values()].slice(1)) {
      yield fault(
        "double-install",
        again.where,
        `This ${event} hook runs a second time.`,
        "Remove one of the entries.",
      );
    }
  }
}

function* checkSkill(install: Install): Generator<Finding> {
  const { scope, features, manifest } = install;
  if (!scope || !manifest || !features.includes("handoff") || ownHandoffIn(scope.claudeDir)) return;
  if ([scope.claudeDir, claudeDir()].some((folder) => exists(join(folder, HANDOFF_SKILL)))) return;
  yield warning(
    "missing-skill",
    join(scope.claudeDir, HANDOFF_SKILL),
    "There is no /handoff command.",
    reinstall(install),
  );
}

export function* checkInstalls(installs: Install[], own: Checksums): Generator<Finding> {
  const versions = installs.flatMap(({ manifest }) => manifest?.version ?? []);
  const newest = versions.reduce((best, version) => (isOlder(best, version) ? version : best), batonVersion());
  for (const install of installs) {
    yield* checkFiles(install);
    yield* checkAge(install, newest, own);
    yield* checkRegistration(install);
    yield* checkSkill(install);
  }
  const [first, ...others] = installs.filter(({ entries }) => entries.length > 0);
  for (const { entries, folder } of others) {
    const effect = installs.some((install) => isFirstRelease(install.folder))
      ? "Until both are 0.2.0 or later, some features act twice."
      : "Each feature acts once, but both start at each event.";
    const problem = `Baton runs from both ${first?.folder} and ${folder}. ${effect}`;
    yield warning("double-install", entries[0]?.source.path ?? folder, problem, "Uninstall one, unless you want both.");
  }
}
