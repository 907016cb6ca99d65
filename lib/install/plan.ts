import { type Choice, chosenFeatures, RECORD_FILE, readInstallRecord, recordOf } from "../contract/install-record.ts";
import { EVENT_TABLE } from "../contract/table.ts";
import { join } from "../deps/path.ts";
import { COPY_PATH } from "../system/standard-folders.ts";
import { asObject, asString, type JsonObject } from "../text/json.ts";
import { type Change, copyChanges, fileChanges, readExactly } from "./changes.ts";
import { copyFiles } from "./copy.ts";
import { asJson, checksumOf, checksumsOf, type Files, readManifest } from "./manifest.ts";
import { BIOME_FILE, indentedLike, inStyle, OWN_BIOME_CONFIG } from "./project-style.ts";
import { addToolLines, removeToolLines } from "./project-tools.ts";
import { hookGroups } from "./registration.ts";
import { copyDir, type Scope, settingsPath } from "./scope.ts";
import { type Blanks, settingsChanges } from "./settings.ts";
import { recordedSkills, skillFiles } from "./skills.ts";

export interface Plan {
  copy: Change[];
  skills: Change[];
  settings: Change[];
  /** The configs of the project's linters and formatters. */
  tools: Change[];
  advice: string[];
}

/** In the order of writing: nothing is registered before it is there. */
export const changesOf = ({ copy, skills, settings, tools }: Plan): Change[] => [
  ...copy,
  ...skills,
  ...settings,
  ...tools,
];

/** By script, since a hook of the user's own may lie in the copy too. */
function recognizer(copy: string): (hook: JsonObject) => boolean {
  const earlier = Object.keys(readManifest(copy)?.checksums ?? {}).filter((path) => path.startsWith("hooks/"));
  const scripts = [...earlier, ...EVENT_TABLE.map(({ script }) => `hooks/${script}`)];
  return ({ command }) =>
    scripts.some((script) => asString(command).replace(/["']$/, "").endsWith(`/${COPY_PATH}/${script}`));
}

function blanksOf(copy: string): Blanks {
  const entries = Object.entries(asObject(readInstallRecord(copy).blanks));
  return Object.fromEntries(entries.map(([name, text]) => [name, text === null ? null : String(text)]));
}

/** A file that is there has a style of its own, which its edits follow. */
export function styledIfNew(change: Change, { project }: Scope): Change {
  const { before, after } = change;
  return before === undefined && after ? { ...change, after: inStyle(".json", after, project) } : change;
}

/** Outside the copy, git chooses the line ends. */
const changesMoreThanLineEnds = ({ before, after }: Change): boolean =>
  before === undefined || after === undefined || checksumOf(before) !== checksumOf(after);

export async function planInstall(scope: Scope, choice: Choice, autopilot: boolean): Promise<Plan> {
  const [copy, features] = [copyDir(scope), chosenFeatures(choice)];
  const [groups, blanks] = [hookGroups(scope.level, features), blanksOf(copy)];
  const settings = settingsChanges(settingsPath(scope), { groups, blanks, isBatons: recognizer(copy) }).map((change) =>
    styledIfNew(change, scope),
  );
  const tools = scope.project ? addToolLines(scope.project) : { changes: [], advice: [] };
  const skills = await skillFiles(scope, features, autopilot);
  const files = await copyFiles(scope.project && !skills.has(BIOME_FILE) ? OWN_BIOME_CONFIG : new Map(), scope.project);
  const record = { ...recordOf(choice), autopilot, skills: checksumsOf(skills), blanks };
  return {
    copy: [...copyChanges(copy, files), ...recordChange(copy, indentedLike(scope.project, asJson(record)))],
    skills: fileChanges(scope.claudeDir, skills, recordedSkills(scope)).filter(changesMoreThanLineEnds),
    settings,
    tools: tools.changes,
    advice: tools.advice,
  };
}

export function planUninstall(scope: Scope): Plan {
  const copy = copyDir(scope);
  const none: Files = new Map();
  const registering = { groups: new Map(), blanks: blanksOf(copy), isBatons: recognizer(copy) };
  return {
    settings: settingsChanges(settingsPath(scope), registering),
    copy: [...copyChanges(copy, none), ...recordChange(copy, undefined)],
    skills: fileChanges(scope.claudeDir, none, recordedSkills(scope)),
    tools: scope.project ? removeToolLines(scope.project) : [],
    advice: [],
  };
}

function recordChange(copy: string, after: string | undefined): Change[] {
  const path = join(copy, RECORD_FILE);
  const before = readExactly(path);
  return before === after ? [] : [{ path, before, after }];
}
