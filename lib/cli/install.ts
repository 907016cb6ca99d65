import { join, resolve } from "../deps/path.ts";
import { autopilotFiles } from "../install/autopilot.ts";
import { copyFiles, writeCopy } from "../install/copy.ts";
import { hookGroups, projectScope, type Scope, userScope } from "../install/scope.ts";
import { withHooks, writeSettings } from "../install/settings.ts";
import { installShellcheck } from "../install/shellcheck.ts";
import { installSkill } from "../install/skill.ts";
import { writeAtomically } from "../system/files.ts";
import { COPY_PATH } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { parse } from "./command.ts";
import { setUpGate } from "./gate-setup.ts";

export const help = `Usage: baton install --user
       baton install --project [DIR]

Copies the hooks to hooks/baton in your Claude folder, or in DIR/.claude, and registers them in the
settings.json there. Your other settings stay as they are. Run it again to upgrade.`;

function scopeOf(args: string[]): Scope {
  const { values, positionals } = parse(
    args,
    { user: { type: "boolean" }, project: { type: "boolean" }, autopilot: { type: "boolean" } },
    1,
  );
  if (values.user === values.project) throw new Error("Say where to install: --user or --project [DIR].");
  if (values.user && positionals[0]) throw new Error("--user takes no folder. Set CLAUDE_CONFIG_DIR to choose one.");
  if (values.user) return userScope();
  const project = resolve(positionals[0] ?? ".");
  if (!runtime.stat(project)?.isDirectory) throw new Error(`${project} is not a folder.`);
  return projectScope(project);
}

export async function run(args: string[]): Promise<void> {
  const scope = scopeOf(args);
  const [copy, settingsPath] = [join(scope.claudeDir, COPY_PATH), join(scope.claudeDir, "settings.json")];
  // Worked out first, so that invalid settings stop the install before anything is written.
  const settings = withHooks(settingsPath, hookGroups(scope));
  const copied = writeCopy(copy, await copyFiles());
  const registered = writeSettings(settingsPath, settings);
  console.log(copied ? `Copied the hooks to ${copy}` : `${copy} is up to date.`);
  console.log(registered ? `Registered them in ${settingsPath}` : `${settingsPath} is up to date.`);
  console.log(installSkill(scope));
  if (args.includes("--autopilot"))
    for (const [path, text] of autopilotFiles()) writeAtomically(join(scope.claudeDir, path), text, 0o644);
  const linter = await installShellcheck();
  if (linter) console.log(`Put ShellCheck (GPL-3.0) in ${linter}`);
  const gate = scope.project && setUpGate(scope.project);
  if (gate) console.log(gate);
}
