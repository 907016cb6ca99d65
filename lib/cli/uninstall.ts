import { join } from "../deps/path.ts";
import { applyChanges, removeEmptyFolders } from "../install/apply.ts";
import { releaseClaudeFolder } from "../install/keep-claude-folder.ts";
import { changesOf, planUninstall } from "../install/plan.ts";
import { keptData, leftovers } from "../install/purge.ts";
import { copyDir, settingsPath } from "../install/scope.ts";
import { exists } from "../system/read-files.ts";
import { dataDir } from "../system/standard-folders.ts";
import { parse } from "./command.ts";
import { SCOPE_OPTIONS, scopeOf } from "./install-options.ts";
import { sayWhatIsKept, showPlan } from "./install-report.ts";
import { say } from "./output.ts";

export const help = `Usage: baton uninstall --user [OPTIONS]
       baton uninstall --project [DIR] [OPTIONS]

Takes Baton's entries out of settings.json and removes its files. Handoffs and baton.json stay.

  --purge        Remove those too. With --user: your baton.json, and the handoffs, log, approvals and
                 data of all projects. With --project: that project's baton.json and handoffs
  -n, --dry-run  Show the changes, and make none`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, { ...SCOPE_OPTIONS, purge: { type: "boolean" } }, 1);
  const scope = scopeOf(values, positionals[0]);
  const [copy, plan] = [copyDir(scope), planUninstall(scope)];
  const changes = changesOf(plan);
  const removals = [...leftovers(scope), ...(values.purge ? await keptData(scope) : [])];
  const named = removals.map(({ what }) => what).filter(Boolean);
  if (changes.length === 0) say(`Baton is not installed in ${scope.claudeDir}`);
  if (values["dry-run"]) {
    await showPlan(copy, plan);
    for (const what of named) say(`Would remove ${what}`);
    return say("This was a dry run: nothing was changed.");
  }

  const hadRuntime = !scope.project && exists(join(dataDir(), "bin/bun"));
  // The settings go first, so that nothing is registered that is no longer there.
  applyChanges([...plan.settings, ...plan.skills, ...plan.copy, ...plan.tools]);
  for (const { remove } of removals) remove();
  removeEmptyFolders(scope.project ?? scope.claudeDir, changes);
  releaseClaudeFolder(scope);
  if (plan.settings.length > 0) say(`Took Baton's entries out of ${settingsPath(scope)}`);
  for (const { path } of plan.tools) say(`Took Baton's line out of ${path}`);
  if (plan.copy.length > 0)
    say(exists(copy) ? `Removed Baton's files from ${copy}, and left yours.` : `Removed ${copy}`);
  for (const what of [...plan.skills.map(({ path }) => path), ...named]) say(`Removed ${what}`);
  sayWhatIsKept(changes);
  if (hadRuntime && values.purge)
    say("That held the Bun that `make install` fetched. Other installs now need Bun, Deno or Node.");
  if (changes.length === 0 || values.purge) return;
  say("Handoffs and baton.json are kept.");
  const purge = "`lib/cli/main.ts uninstall --user --purge` in a clone of Baton removes it all.";
  if (!scope.project && exists(dataDir())) say(`So is ${dataDir()}, which project installs use too. ${purge}`);
}
