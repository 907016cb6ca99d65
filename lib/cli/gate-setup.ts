// Puts the detected test command into a project's config, for `baton install --project`.

import { withValue } from "../config/edit-with-comments.ts";
import { projectConfigPath } from "../config/load.ts";
import { detectTestCommand } from "../gate/detect.ts";
import { writeSettings } from "../install/settings.ts";
import { messageOf } from "../system/errors.ts";
import { asObject, isObject } from "../text/json.ts";
import { type JsonFile, readJsonFile } from "../text/jsonc.ts";

/** An empty command is a choice too. */
export function decidesTheGate({ value }: JsonFile): boolean {
  const hasCommand = value.gate !== undefined && (!isObject(value.gate) || value.gate.command !== undefined);
  return hasCommand || asObject(value.features).gate === false;
}

/** Returns the line to show, if there is anything to say. */
export function setUpGate(project: string, write = writeSettings): string | undefined {
  const path = projectConfigPath(project);
  let file: JsonFile;
  try {
    file = readJsonFile(path);
  } catch (error) {
    return `The test gate was not set up. ${messageOf(error)}`;
  }
  if (decidesTheGate(file)) return undefined;
  const command = detectTestCommand(project);
  if (!command) return `Found no test command. To gate on tests, set gate.command in ${path}`;
  write(path, withValue(file.text, ["gate", "command"], command));
  return `The test gate will run \`${command}\`: wrote it as gate.command in ${path}`;
}
