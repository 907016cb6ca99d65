import type { EnvironmentOrigin, Filter } from "../../commands/effects.ts";
import { runtime } from "../../system/runtime.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { secretFilesAmong, textOf } from "./content.ts";
import { isSecretName, type Line, linesOf, secretLinesAfter, variableLine } from "./lines.ts";

/** The secret variables that would be shown, or else the files that they come from. */
export async function secretsInEnvironment(
  origin: EnvironmentOrigin & { filters?: Filter[] },
  around: Surroundings,
): Promise<string[]> {
  const { name, except = [], isInherited, remote, filters } = origin;
  const isShown = (each = "") => (name ? each === name : !except.includes(each));
  const inherited = Object.entries(isInherited ? runtime.environment() : {}).filter(([each]) => isShown(each));
  const lines: Line[] = inherited.map(([each, value]) => variableLine(each, value ?? ""));
  const unread: string[] = [];
  for (const file of await secretFilesAmong(origin.loaded, around)) {
    const text = textOf(file);
    if (text === undefined) unread.push(file);
    else lines.push(...linesOf(text).filter((line) => line.name && !line.text.startsWith("#") && isShown(line.name)));
  }
  const found = secretLinesAfter(lines, filters).map((line) => (line.name ? `$${line.name}` : "the environment"));
  // What cannot be looked at is judged by its name.
  if (name && (remote || unread.length > 0) && isSecretName(name)) return [`$${name}`];
  return [...new Set(name ? found : [...found, ...unread.map(around.name)])];
}
