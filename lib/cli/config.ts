import type { LoadedConfig } from "../config/load.ts";
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { allKeys } from "../config/typed-setting.ts";
import { choiceOf, chosenFeatures, FEATURES, RECORD_FILE } from "../contract/install-record.ts";
import { join } from "../deps/path.ts";
import { configInForce } from "../install/in-force.ts";
import { readManifest } from "../install/manifest.ts";
import { copyDir, projectScope, userScope } from "../install/scope.ts";
import { readText } from "../system/read-files.ts";
import { batonDir } from "../system/standard-folders.ts";
import { plainText } from "../text/plain.ts";
import { didYouMean } from "../text/suggest.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { print, printJson, printProblem } from "./output.ts";
import { projectOf } from "./project.ts";
import { withoutSecrets } from "./setting-value.ts";

export const help = `Usage: baton config [KEY] [--project DIR] [--json]
       baton config set KEY VALUE [--local | --shared | --user] [--project DIR]
       baton config unset KEY [--local | --shared | --user] [--project DIR]
       baton config --schema

Prints each setting in force here, and where it came from. KEY is one key or a section.
It exits with 1 if a config has a mistake. "set" checks a value and writes it, keeping the file's comments.

  --local        Change your own settings for this project, in .claude/baton.local.json (the default)
  --shared       Change the team's, in .claude/baton.json
  --user         Change yours for every project (the default for keys that no project may set)
  --project DIR  For that project, not this one
  --json         As JSON
  --schema       Print the JSON Schema of baton.json`;

export const words = (): string[] => ["set", "unset", ...allKeys().map(({ name }) => name)];

const OPTIONS = { project: { type: "string" }, json: { type: "boolean" }, schema: { type: "boolean" } } as const;
const MOST_PADDING = 50;

interface Entry {
  value: unknown;
  from: string[];
  /** The project's value, until `baton trust`. */
  waiting?: unknown;
}

function entriesOf({ config, origins, waiting }: LoadedConfig, copies: string[]): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [section, values] of Object.entries(config)) {
    for (const [key, value] of Object.entries(values)) {
      const name = `${section}.${key}`;
      const from = origins[name] ?? ["default"];
      entries.set(name, { value: withoutSecrets(value), from, waiting: withoutSecrets(waiting[name]) });
    }
  }
  const installed = copies.flatMap((copy) => chosenFeatures(choiceOf(copy)));
  for (const feature of (Object.keys(config.features) as Feature[]).filter((name) => config.features[name])) {
    const isLeftOut = copies.length > 0 && FEATURES.includes(feature) && !installed.includes(feature);
    const from = isLeftOut ? copies.map((copy) => join(copy, RECORD_FILE)) : ["BATON_DISABLE"];
    if (isLeftOut || !isEnabled(feature, config.features)) entries.set(`features.${feature}`, { value: false, from });
  }
  return entries;
}

function select(entries: Map<string, Entry>, typed: string | undefined): [string, Entry][] {
  const found = [...entries].filter(
    ([name]) => !typed || `${name}.`.toLowerCase().startsWith(`${typed.toLowerCase()}.`),
  );
  if (found.length > 0) return found;
  const known = [...entries.keys()].flatMap((name) => [name, name.replace(/\..*/, "")]);
  throw new Error(`Unknown key "${typed}".${didYouMean(typed ?? "", known)}`);
}

function printEntries(entries: [string, Entry][]): void {
  const assignment = (name: string, value: unknown) => plainText(`${name} = ${JSON.stringify(value)}`);
  const width = Math.min(MOST_PADDING, Math.max(...entries.map(([name, { value }]) => assignment(name, value).length)));
  for (const [name, { value, from, waiting }] of entries) {
    print(`${assignment(name, value).padEnd(width)}  ${coloured("dim", plainText(from.join(" + ")))}\n`);
    if (waiting !== undefined)
      print(`${coloured("yellow", plainText(`  after \`baton trust\`: ${JSON.stringify(waiting)}`))}\n`);
  }
}

export async function run(args: string[]): Promise<number | undefined> {
  const verb = args.find((arg, at) => !arg.startsWith("-") && args[at - 1] !== "--project");
  if (verb === "set" || verb === "unset") {
    return void (await (await import("./config-set.ts")).change(verb, args.toSpliced(args.indexOf(verb), 1)));
  }
  const { values, positionals } = parse(args, OPTIONS, 1);
  if (values.schema) return void print(readText(join(batonDir(), "lib/config/baton.schema.json")) ?? "");
  const project = projectOf(values.project);
  const copies = [...new Set([projectScope(project), userScope()].map(copyDir))].filter(readManifest);
  const loaded = await configInForce(project, copies);
  const entries = select(entriesOf(loaded, copies), positionals[0]);
  if (values.json) printJson({ project, settings: Object.fromEntries(entries), problems: loaded.problems });
  else printEntries(entries);
  for (const problem of values.json ? [] : loaded.problems) printProblem(problem);
  return loaded.problems.length > 0 ? 1 : 0;
}
