// `baton config set` and `baton config unset`.

import { withoutValue, withValue } from "../config/edit-with-comments.ts";
import { loadConfig, projectConfigPath, userConfigPath } from "../config/load.ts";
import { keepLocalConfigOutOfGit, localConfigPath } from "../config/local.ts";
import { recordTrust } from "../config/trust.ts";
import { findKey, type Key, pathOf, valueFor } from "../config/typed-setting.ts";
import { inStyle } from "../install/project-style.ts";
import { writeSettings } from "../install/settings.ts";
import { exists, readText } from "../system/read-files.ts";
import { writeAtomically } from "../system/write-files.ts";
import { asObject, parseObject } from "../text/json.ts";
import { readJsonFile } from "../text/jsonc.ts";
import { parse } from "./command.ts";
import { printProblem, say } from "./output.ts";
import { holdsUsersFolder, projectOf } from "./project.ts";
import { withoutSecrets } from "./setting-value.ts";

const FILES = { user: { type: "boolean" }, local: { type: "boolean" }, shared: { type: "boolean" } } as const;
const OPTIONS = { ...FILES, project: { type: "string" } } as const;

const shown = (value: unknown): string => JSON.stringify(withoutSecrets(value));

function fileFor({ name, setting }: Key, project: string, chosen: string[]): string {
  if (chosen.length > 1) throw new Error("Give only one of --local, --shared and --user.");
  const [isOnlyUsers, hasProject] = [setting.inProject === "never", !holdsUsersFolder(project)];
  const [file = isOnlyUsers || !hasProject ? "user" : "local"] = chosen;
  if (file === "user") return userConfigPath();
  if (isOnlyUsers) throw new Error(`"${name}" counts only in the baton.json of your own Claude folder. Use --user.`);
  if (!hasProject) throw new Error("Run this in a project, or name one with --project DIR.");
  return file === "local" ? localConfigPath(project) : projectConfigPath(project);
}

/** The project's formatter checks the file too, even where git ignores it. A person's own layout stays. */
function laidOut(project: string, path: string, text: string): string {
  const before = readText(path);
  const isBatons = before === undefined || (parseObject(before) && before === inStyle(path, before, project));
  return isBatons && path !== userConfigPath() ? inStyle(path, text, project) : text;
}

/** Writes a config. What the user has just typed needs no approval, so a file that had none outstanding stays allowed. */
export async function saveConfig(project: string, path: string, edited: string): Promise<void> {
  const text = laidOut(project, path, edited);
  const wasAllowed = !(await loadConfig(project, () => false)).waitingIn[path];
  // A new file that is not the team's may come to hold a webhook's address.
  if (exists(path) || path === projectConfigPath(project)) writeSettings(path, text);
  else writeAtomically(path, text);
  if (path === userConfigPath()) return;
  keepLocalConfigOutOfGit(project);
  if (wasAllowed) await recordTrust(project, path, text);
}

/** Says why a value that was just written does not apply. */
async function sayWhatOverrides(project: string, path: string, { name, setting }: Key): Promise<void> {
  const { origins, waitingIn, problems } = await loadConfig(project, () => false);
  const winner = origins[name]?.at(-1);
  if (name in (waitingIn[path] ?? {})) say("The file asks for more that you have not allowed. Run `baton trust`.");
  else if (winner && winner !== path && typeof setting.default !== "object") say(`Here, ${winner} overrides it.`);
  for (const problem of problems) printProblem(problem);
}

export async function change(verb: "set" | "unset", args: string[]): Promise<void> {
  const { values, positionals } = parse(args, OPTIONS, Infinity);
  const [typedKey, typedValue] = positionals;
  if (!typedKey || positionals.length !== (verb === "set" ? 2 : 1)) {
    const example = verb === "set" ? "a key and one value, in quotes if it has spaces" : "one key";
    throw new Error(`Give ${example}, as in: baton config ${verb} gate.command${verb === "set" ? " 'npm test'" : ""}`);
  }
  const [key, project] = [findKey(typedKey), projectOf(values.project)];
  const value = typedValue === undefined ? undefined : valueFor(key, typedValue);
  const chosen = Object.keys(FILES).filter((file) => file in values);
  const path = fileFor(key, project, chosen);
  const [file, keys] = [readJsonFile(path), pathOf(key)];
  const before = keys.reduce<unknown>((outer, inner) => asObject(outer)[inner], file.value);
  const name = keys.join(".");

  if (verb === "unset" && before === undefined) {
    const others = (await loadConfig(project)).origins[key.name]?.filter((other) => other !== path) ?? [];
    return say(
      `${path} does not set ${name}.${others.length > 0 ? ` ${key.name} comes from ${others.join(" and ")}.` : ""}`,
    );
  }
  await saveConfig(project, path, verb === "set" ? withValue(file.text, keys, value) : withoutValue(file.text, keys));
  const was = before === undefined ? "" : ` (was ${shown(before)})`;
  say(verb === "set" ? `Set ${name} = ${shown(value)}${was} in ${path}` : `Removed ${name}${was} from ${path}`);
  if (verb === "set") await sayWhatOverrides(project, path, key);
}
