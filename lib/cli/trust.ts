import { withValue } from "../config/edit-with-comments.ts";
import { loadConfig, projectConfigPath, userConfigPath } from "../config/load.ts";
import { keepLocalConfigOutOfGit, localConfigPath } from "../config/local.ts";
import { recordTrust, revokeTrust } from "../config/trust.ts";
import { detectTestCommand } from "../gate/detect.ts";
import { copyDir, projectScope } from "../install/scope.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { type JsonFile, readJsonFile } from "../text/jsonc.ts";
import { spelledOut } from "../text/plain.ts";
import { parse } from "./command.ts";
import { saveConfig } from "./config-set.ts";
import { decidesTheGate } from "./gate-setup.ts";
import { PROJECT_FLAG, projectOf } from "./project.ts";
import { answersYes } from "./question.ts";

export const help = `Usage: baton trust [DIR] [--yes]
       baton trust [DIR] --revoke

Shows the commands and looser guard rules in a project's .claude/baton.json and baton.local.json, and allows them
until the file changes. If neither sets gate.command, it offers the test command that it detects, for your own
baton.local.json.

  -y, --yes   Ask nothing, and take the detected command
  --revoke    Withdraw the approval

Without a terminal nothing is asked: the file is allowed, and only --yes adds the detected command.`;

/** With nothing in it that could hide or rewrite a part of what is being approved. */
const visible = (value: unknown): string => spelledOut(JSON.stringify(value));

function showWaiting(path: string, waiting: [string, unknown][]): void {
  console.log(`${path} asks for:`);
  for (const [key, value] of waiting) {
    for (const item of [value].flat()) console.log(`  ${key}: ${visible(item)}`);
  }
}

type Agrees = (question: string, unasked: boolean) => boolean;

/** True if it wrote the command. That is one person's choice, so it goes into their own file. */
async function offerTestCommand(project: string, local: JsonFile, agrees: Agrees): Promise<boolean> {
  const detected = detectTestCommand(project);
  if (!detected) return false;
  console.log(`This project's tests seem to run with \`${detected}\`.`);
  if (!agrees("Run them whenever Claude stops after changing files?", false)) {
    console.log("`baton trust --yes` makes that the test gate.");
    return false;
  }
  await saveConfig(project, localConfigPath(project), withValue(local.text, ["gate", "command"], detected));
  console.log(`Wrote it as gate.command in ${localConfigPath(project)}`);
  return true;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(
    args,
    { ...PROJECT_FLAG, yes: { type: "boolean", short: "y" }, revoke: { type: "boolean" } },
    1,
  );
  const project = projectOf(positionals[0]);
  if (projectConfigPath(project) === userConfigPath()) throw new Error("Run this in a project, or name its folder.");
  if (values.revoke) {
    revokeTrust(project);
    console.log(`The config of ${project} is no longer trusted.`);
    return 0;
  }
  const agrees: Agrees = (question, unasked) => values.yes || (runtime.isTerminal(0) ? answersYes(question) : unasked);

  // Read before anything is shown, so that a change made while the question is open is not approved with it.
  const read = (path: string) => ({ path, ...readJsonFile(path) });
  const [shared, local] = [read(projectConfigPath(project)), read(localConfigPath(project))];
  keepLocalConfigOutOfGit(project);
  // The approval is for the user's copy, whichever copy this command is run from.
  const { problems, waitingIn } = await loadConfig(project, () => false);
  for (const problem of problems) console.error(visible(problem).slice(1, -1).replaceAll('\\"', '"'));
  const asking = [shared, local].filter(({ path }) => waitingIn[path]);
  if (asking.length > 0) {
    if (exists(copyDir(projectScope(project))))
      console.log("The project's own copy of Baton needs no approval. This is for a user-level install.");
    for (const { path } of asking) showWaiting(path, Object.entries(waitingIn[path] ?? {}));
    if (!agrees("Allow this?", true)) {
      console.log("Nothing was allowed.");
      return 1;
    }
  }
  for (const { path, text } of asking) {
    await recordTrust(project, path, text);
    console.log(`Trusted ${path} until it changes.`);
  }
  const hasNewGate = ![shared, local].some(decidesTheGate) && (await offerTestCommand(project, local, agrees));
  if (asking.length === 0 && !hasNewGate) console.log(`Nothing in ${project} waits for trust.`);
  return 0;
}
