// Puts the detected test command into a project's config, for `baton install --project` and `baton trust`.
import { projectConfigPath } from "../config/load.ts";
import { findNodeAtLocation, parseTree } from "../deps/jsonc.ts";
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

/** The file's text with the command added. jsonc-parser's own editing would lay out the neighbouring key anew. */
export function withTestCommand({ text }: JsonFile, command: string): string {
  const entry = `"command": ${JSON.stringify(command)}`;
  const root = parseTree(text);
  if (!root) return `${text.trim()}\n{\n  "gate": { ${entry} }\n}\n`.trimStart();
  const gate = findNodeAtLocation(root, ["gate"]);
  const { offset, children } = gate ?? root;
  const [opening, rest] = [text.slice(0, offset + 1), text.slice(offset + 1)];
  const space = rest.slice(0, rest.length - rest.trimStart().length);
  return `${opening}${space}${gate ? entry : `"gate": { ${entry} }`}${children?.length ? "," : ""}${rest}`;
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
  write(path, withTestCommand(file, command));
  return `The test gate will run \`${command}\`: wrote it as gate.command in ${path}`;
}
