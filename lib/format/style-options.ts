// Some projects give a formatter its style on the command line, in a script or a pre-commit hook, and not in a config.
import { asObject, asString } from "../text/json.ts";
import type { EditedFile } from "./edited-file.ts";
import { valueIn } from "./evidence.ts";
import { type Folder, textIn } from "./folders.ts";

/** The options that set a tool's style. One that ends in `=` takes a value, and in `=PATH` a path. */
export type StyleOptions = string[];

const WORD = /[^\s,[\]'"\\]+/g;
const RECIPE_FILES = ["Makefile", "justfile", "Justfile", "lefthook.yml"];

/** What follows the program's name in each call of it. */
async function callsIn(folder: Folder, name: string): Promise<string[]> {
  const hasName = (file: string) => textIn(folder, file).includes(name);
  const scripts = hasName("package.json") ? Object.values(asObject(await valueIn(folder, "package.json#scripts"))) : [];
  const commands = [...scripts.map(asString), ...RECIPE_FILES.map((file) => textIn(folder, file))].join("\n");
  const hooks = textIn(folder, ".pre-commit-config.yaml")
    .replace(/\s#.*/g, "")
    .split(/^[ \t]*- +(?:id|repo): *["']?/m);
  return [
    ...Array.from(
      commands.matchAll(new RegExp(`^[^#\\n]*?(?<![\\w-])${name} ([^&|;\\n]*)`, "gm")),
      ([, rest = ""]) => rest,
    ),
    ...hooks.filter((hook) => new RegExp(`^${name}(?:-format)?["']?\\s`).test(hook)),
  ];
}

function pick(call: string, known: StyleOptions, folder: Folder): string[] {
  // A lone dash starts an item of a YAML list.
  const words = (call.replaceAll("=", " ").match(WORD) ?? []).filter((word) => word !== "-");
  return words.flatMap((word, at) => {
    const value = words[at + 1] ?? "";
    if (known.includes(word)) return [word];
    // A value that the shell or make would fill in is not known here.
    if (!value || value.includes("$")) return [];
    if (known.includes(`${word}=PATH`)) return [word, value.startsWith("/") ? value : `${folder.path}/${value}`];
    return known.includes(`${word}=`) ? [word, value] : [];
  });
}

/** From the nearest folder that gives any. Undefined when its calls disagree, since each may be meant for other files. */
export async function styleArguments(
  file: EditedFile,
  name: string,
  known: StyleOptions,
): Promise<string[] | undefined> {
  for (const folder of file.folders) {
    const picked = (await callsIn(folder, name)).map((call) => pick(call, known, folder));
    const [first, ...others] = picked.filter((args) => args.length > 0);
    const key = (args: string[] = []) => args.toSorted().join();
    if (first) return others.every((args) => key(args) === key(first)) ? first : undefined;
  }
  return [];
}
