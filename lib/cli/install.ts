import type { Feature } from "../config/sections/features.ts";
import { choiceOf, chosenFeatures, readInstallRecord } from "../contract/install-record.ts";
import { ownHandoffIn } from "../handoff/notes/skill.ts";
import { applyChanges, applyToLiveCopy, removeEmptyFolders } from "../install/apply.ts";
import { editOf } from "../install/changes.ts";
import { refuseDowngrade } from "../install/copy.ts";
import { whyNotCommitted } from "../install/git-ignore.ts";
import { configInForce } from "../install/in-force.ts";
import { keepClaudeFolder } from "../install/keep-claude-folder.ts";
import { batonVersion, readManifest } from "../install/manifest.ts";
import { changesOf, type Plan, planInstall, styledIfNew } from "../install/plan.ts";
import { hookGroups } from "../install/registration.ts";
import { copyDir, type Scope, settingsPath } from "../install/scope.ts";
import { doubtsAbout, withBomOf } from "../install/settings.ts";
import { installShellcheck } from "../install/shellcheck.ts";
import { batonAsTyped } from "../system/baton-command.ts";
import { messageOf } from "../system/errors.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir } from "../system/standard-folders.ts";
import { plural } from "../text/wording.ts";
import { parse } from "./command.ts";
import { setUpGate } from "./gate-setup.ts";
import { CHOICE_HELP, CHOICE_OPTIONS, SCOPE_OPTIONS, scopeOf, typedChoice } from "./install-options.ts";
import { countChanges, sayWhatIsKept, showPlan } from "./install-report.ts";
import { say } from "./output.ts";

export const help = `Usage: baton install --user [OPTIONS]
       baton install --project [DIR] [OPTIONS]

Copies the hooks to hooks/baton in your Claude folder, or in DIR/.claude, and registers them in the
settings.json there. Your other settings stay as they are. Run it again to upgrade or repair: it keeps
the earlier choice of features.

${CHOICE_HELP}
  --all           All features again
  --autopilot     Also the mod that hands off and clears by itself; --no-autopilot removes it
  -n, --dry-run   Show the changes, and make none
  --force         Replace a newer version`;

const OPTIONS = {
  ...SCOPE_OPTIONS,
  ...CHOICE_OPTIONS,
  all: { type: "boolean" },
  autopilot: { type: "boolean" },
  "no-autopilot": { type: "boolean" },
  force: { type: "boolean" },
} as const;

function refuseWindows(): void {
  if (!runtime.platform.startsWith("win")) return;
  throw new Error("Baton's hooks do not run on native Windows, so nothing was installed. Install it in WSL.");
}

function report(scope: Scope, plan: Plan, features: Feature[], earlier: string | undefined): void {
  const [copy, version] = [copyDir(scope), batonVersion()];
  if (plan.copy.length === 0) say(`${copy} is up to date.`);
  else if (!earlier) say(`Copied Baton ${version} to ${copy}`);
  else
    say(`Updated ${copy}${earlier === version ? "" : ` from ${earlier} to ${version}`}: ${countChanges(plan.copy)}.`);
  const events = plural(hookGroups(scope.level, features).size, "event");
  const settings = settingsPath(scope);
  say(plan.settings.length > 0 ? `Registered ${events} in ${settings}` : `${settings} is up to date.`);
  for (const { path, after } of plan.skills) say(`${after === undefined ? "Removed" : "Wrote"} ${path}`);
  sayWhatIsKept(changesOf(plan));
  const own = features.includes("handoff") && ownHandoffIn(scope.claudeDir);
  if (own) say(`Left your own ${own} alone. Baton's command is /baton.`);
  for (const { path } of plan.tools) say(`Added a line to ${path}, to keep a check of yours out of Baton's files.`);
  for (const line of doubtsAbout(settings)) say(line);
}

async function sayFeatures(scope: Scope, features: Feature[]): Promise<void> {
  const { config } = await configInForce(scope.project ?? homeDir(), [copyDir(scope)]);
  const until = scope.project ? "there is a gate.command" : "you run `baton trust` in a project";
  const named = features.map((name) =>
    name === "gate" && !config.gate.command.trim() ? `gate (off until ${until})` : name,
  );
  say(`Features: ${named.join(", ")}.`);
}

export async function run(args: string[]): Promise<void> {
  refuseWindows();
  const { values, positionals } = parse(args, OPTIONS, 1);
  const scope = scopeOf(values, positionals[0]);
  const copy = copyDir(scope);
  const choice = typedChoice(values) ?? (values.all ? {} : choiceOf(copy));
  const features = chosenFeatures(choice);
  const canPilot = features.includes("handoff") && !values["no-autopilot"];
  if (values.autopilot && !canPilot) throw new Error("--autopilot needs the handoff feature, and no --no-autopilot.");
  // Bun takes what follows it for a query, and would find no hook.
  if (realFolder(scope.claudeDir).includes("?"))
    throw new Error(`Hooks cannot run from ${copy}, because of the "?" in its path.`);
  if (!values.force) refuseDowngrade(copy);

  const earlier = readManifest(copy)?.version;
  const plan = await planInstall(
    scope,
    choice,
    canPilot && (values.autopilot || readInstallRecord(copy).autopilot === true),
  );
  const changes = changesOf(plan);
  const gated = features.includes("gate") ? scope.project : undefined;
  const configEdits = (path: string, text: string) =>
    editOf(path, withBomOf(path, text)).map((change) => styledIfNew(change, scope));
  if (values["dry-run"]) {
    if (gated) setUpGate(gated, (path, text) => plan.settings.push(...configEdits(path, text)));
    await showPlan(copy, plan);
    return say(changesOf(plan).length > 0 ? "This was a dry run: nothing was changed." : "Everything is up to date.");
  }
  applyToLiveCopy(copy, changes);
  removeEmptyFolders(scope.claudeDir, changes);
  keepClaudeFolder(scope);
  report(scope, plan, features, earlier);
  if (features.includes("format")) {
    await installShellcheck().then(
      (folder) => folder && say(`Put ShellCheck (GPL-3.0) in ${folder}`),
      (error) => say(`ShellCheck was not set up: ${messageOf(error)}`),
    );
  }
  const gate = gated && setUpGate(gated, (path, text) => applyChanges(configEdits(path, text)));
  if (gate) say(gate);
  await sayFeatures(scope, features);
  const ignored = scope.project && (await whyNotCommitted(scope, scope.project));
  if (ignored) say(ignored);
  const command = batonAsTyped(copy);
  const isReady = scope.project && !ignored && plan.advice.length === 0;
  if (!earlier)
    say(`${isReady ? "Commit these changes to share it. " : ""}\`${command} doctor\` checks that the hooks start.`);
  if (plan.advice.length > 0) say("\nDo this before you commit, or a check of yours may fail:");
  for (const line of plan.advice) say(line);
}
