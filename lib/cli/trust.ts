import { isatty } from "node:tty";
import { loadConfig, projectConfigPath, userConfigPath } from "../config/load.ts";
import { recordTrust, revokeTrust } from "../config/trust.ts";
import { detectTestCommand } from "../gate/detect.ts";
import { copyDir, projectScope } from "../install/scope.ts";
import { writeSettings } from "../install/settings.ts";
import { exists } from "../system/files.ts";
import { readJsonFile } from "../text/jsonc.ts";
import { parse } from "./command.ts";
import { decidesTheGate, withTestCommand } from "./gate-setup.ts";
import { PROJECT_FLAG, projectOf } from "./project.ts";

export const help = `Usage: baton trust [DIR] [--yes]
       baton trust [DIR] --revoke

Shows the commands and looser guard rules in a project's .claude/baton.json, and allows them until the
file changes. If the file sets no gate.command, it offers the test command that it detects.

  -y, --yes   Ask nothing, and take the detected command
  --revoke    Withdraw the approval

Without a terminal nothing is asked: the file is allowed, and only --yes adds the detected command.`;

/** With nothing in it that could hide or rewrite a part of what is being approved. */
const visible = (value: unknown): string =>
  JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (unit) => `\\u{${unit.codePointAt(0)?.toString(16)}}`);

function showWaiting(path: string, waiting: [string, unknown][]): void {
  console.log(`${path} asks for:`);
  for (const [key, value] of waiting) {
    for (const item of [value].flat()) console.log(`  ${key}: ${visible(item)}`);
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(
    args,
    { ...PROJECT_FLAG, yes: { type: "boolean", short: "y" }, revoke: { type: "boolean" } },
    1,
  );
  const project = projectOf(positionals[0]);
  const path = projectConfigPath(project);
  if (path === userConfigPath()) throw new Error("Run this in a project, or name its folder.");
  if (values.revoke) {
    revokeTrust(project);
    console.log(`${path} is no longer trusted.`);
    return 0;
  }
  const agrees = (question: string, unasked: boolean) => values.yes || (isatty(0) ? confirm(question) : unasked);

  // Read before anything is shown, so that a change made while the question is open is not approved with it.
  const file = readJsonFile(path);
  // The approval is for the user's copy, whichever copy this command is run from.
  const loaded = await loadConfig(project, () => false);
  for (const problem of loaded.problems) console.error(visible(problem).slice(1, -1).replaceAll('\\"', '"'));
  const waiting = Object.entries(loaded.waiting);
  if (waiting.length > 0) {
    if (exists(copyDir(projectScope(project))))
      console.log("The project's own copy of Baton needs no approval. This is for yours.");
    showWaiting(path, waiting);
    if (!agrees("Allow this?", true)) {
      console.log("Nothing was allowed.");
      return 1;
    }
  }

  let text = file.text;
  const detected = decidesTheGate(file) ? undefined : detectTestCommand(project);
  if (detected) {
    console.log(`This project's tests seem to run with \`${detected}\`.`);
    if (agrees("Run them whenever Claude stops after changing files?", false)) {
      text = withTestCommand(file, detected);
      writeSettings(path, text);
      console.log(`Wrote it as gate.command in ${path}`);
    } else console.log("`baton trust --yes` makes that the test gate.");
  }

  const isNew = waiting.length > 0 || text !== file.text;
  if (isNew) await recordTrust(project, text);
  console.log(isNew ? `Trusted ${path} until it changes.` : `Nothing in ${project} waits for trust.`);
  return 0;
}
