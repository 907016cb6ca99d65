import { messageOf } from "../system/errors.ts";
import { batonDir } from "../system/standard-folders.ts";
import { asObject, isObject, type JsonObject } from "../text/json.ts";
import { type JsonFile, readJsonFile } from "../text/jsonc.ts";
import { didYouMean } from "../text/suggest.ts";
import { SECTIONS } from "./sections/index.ts";
import type { Setting } from "./setting.ts";
import { isProjectsOwn, isTrusted } from "./trust.ts";
import type { LoadedConfig, NeedsNoTrust } from "./types.ts";

const KNOWN = SECTIONS as Record<string, Record<string, Setting<unknown>>>;

interface Choice {
  section: string;
  key: string;
  setting: Setting<unknown>;
  value: unknown;
}

const own = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function unknownKey(typed: string, prefix: string, known: object): string {
  const [section = "", key] = typed.split(".");
  const hint = key && own(KNOWN, section) ? ` Write it as "${section}": { "${key}": … }.` : "";
  return `unknown key "${prefix}${typed}".${hint || didYouMean(typed, Object.keys(known))}`;
}

/** The valid settings of a file. One bad key costs only itself. */
function* choicesIn(file: JsonFile, isProject: boolean, problems: string[]): Generator<Choice> {
  const complain = (at: PropertyKey[], what: string) => problems.push(`${file.locate(at)}: ${what}`);
  for (const [section, values] of Object.entries(file.value)) {
    const settings = own(KNOWN, section);
    if (section === "$schema") continue;
    if (!settings) complain([section], unknownKey(section, "", KNOWN));
    else if (!isObject(values)) complain([section], `"${section}" must be an object.`);
    if (!settings) continue;
    for (const [key, value] of Object.entries(asObject(values))) {
      const setting = own(settings, key);
      const fault = setting?.schema().safeParse(value).error?.issues[0];
      const inner = fault ? [...fault.path, ...("keys" in fault ? fault.keys.slice(0, 1) : [])] : [];
      if (!setting) complain([section, key], unknownKey(key, `${section}.`, settings));
      else if (fault) complain([section, key, ...inner], `"${section}.${key}" must be ${setting.expects}.`);
      else if (isProject && setting.inProject === "never") {
        complain([section, key], `"${section}.${key}" counts only in the baton.json of your own Claude folder.`);
      } else yield { section, key, setting, value };
    }
  }
}

/** Lists and tables add up, so that a project cannot drop what the user protects. */
function merge(current: unknown, value: unknown): unknown {
  if (Array.isArray(current) && Array.isArray(value)) return [...current, ...value];
  return isObject(current) && isObject(value) ? { ...current, ...value } : value;
}

/** Lays one file over `loaded`. `project` is set when the file is that project's. */
export async function applyFile(
  loaded: LoadedConfig,
  path: string,
  project: string | undefined,
  needsNoTrust?: NeedsNoTrust,
): Promise<void> {
  let file: JsonFile;
  try {
    file = readJsonFile(path);
  } catch (error) {
    loaded.problems.push(`${messageOf(error)} The file is ignored.`);
    return;
  }
  let isApproved: boolean | undefined;
  for (const { section, key, setting, value } of choicesIn(file, Boolean(project), loaded.problems)) {
    const values = (loaded.config as Record<string, JsonObject>)[section] ?? {};
    const name = `${section}.${key}`;
    const { inProject } = setting;
    let allowed = typeof inProject === "function" ? inProject(value, values[key]) : inProject ? undefined : value;
    if (!project) allowed = value;
    else if (JSON.stringify(allowed) !== JSON.stringify(value)) {
      const isExempt = needsNoTrust ? needsNoTrust(name) : isProjectsOwn(project, batonDir());
      if (!isExempt) isApproved ??= await isTrusted(project, path, file.text);
      if (isExempt || isApproved) allowed = value;
      else {
        loaded.waiting[name] = value;
        loaded.waitingIn[path] = { ...loaded.waitingIn[path], [name]: value };
      }
    }
    if (allowed === undefined) continue;
    values[key] = merge(values[key], allowed);
    loaded.origins[name] = [...(loaded.origins[name] ?? []), path];
  }
}
