import { type EditedFile, typedName } from "./edited-file.ts";
import { type Evidence, firstNameIn, showsAny } from "./evidence.ts";
import type { Folder } from "./folders.ts";
import type { Formatter } from "./formatter.ts";

export interface Choice {
  formatter: Formatter;
  /** Where the evidence is. */
  folder: Folder;
  /** The project only hints at this formatter, so it is no fault when the program is missing. */
  isHinted?: boolean;
}

export function handles({ extensions }: Pick<Formatter, "extensions">, name: string): boolean {
  return extensions.some((ending) => (ending[0] === "." ? name.endsWith(ending) : name === ending.toLowerCase()));
}

function hintsFor({ hints = [], dependency }: Formatter, file: EditedFile): Evidence[] {
  if (!dependency || !handles(dependency, typedName(file))) return hints;
  return [...hints, ...["devDependencies", "dependencies"].map((list) => `package.json#${list}.${dependency.name}`)];
}

async function firstWith(kind: "evidence" | "hints", rows: Formatter[], file: EditedFile, folder: Folder) {
  for (const row of rows) {
    const signs = kind === "hints" ? hintsFor(row, file) : row.evidence;
    if ((await showsAny(folder, signs)) && !(await row.stepsAside?.(file, folder))) return row;
  }
  return undefined;
}

/** Most folders hold no file that any of the rows asks about. */
function foldersWithSigns({ folders }: EditedFile, rows: Formatter[]): Folder[] {
  const signs = rows.flatMap(({ evidence = [], hints = [] }) => [...evidence, ...hints]);
  const asked = ["package.json", ...signs.map(firstNameIn)];
  const looksElsewhere = asked.includes(".") || asked.includes("..");
  return folders.filter(({ names }) => looksElsewhere || asked.some((name) => names.has(name)));
}

/** The one formatter that the nearest evidence calls for. */
export async function chooseFormatter(file: EditedFile, rows: Formatter[]): Promise<Choice | undefined> {
  const name = typedName(file);
  const able = rows.filter((row) => handles(row, name));

  const unconditional = able.find((row) => !row.evidence?.length);
  const top = file.folders.find(({ path }) => path === file.project) ?? file.folders.at(-1);
  if (unconditional && file.project && top) return { formatter: unconditional, folder: top };

  for (const folder of foldersWithSigns(file, able)) {
    const chosen = await firstWith("evidence", able, file, folder);
    if (chosen) return { formatter: chosen, folder };
    const hinted = await firstWith("hints", able, file, folder);
    if (!hinted) continue;
    if (await showsAny(folder, hinted.outweighHints)) return undefined;
    // A project that chose Biome has not asked for deno fmt on its Markdown by having a deno.json.
    const rivals = rows.filter((row) => !able.includes(row) && row.extensions.includes(hinted.extensions[0] ?? ""));
    if (!(await firstWith("evidence", rivals, file, folder))) return { formatter: hinted, folder, isHinted: true };
  }
  return undefined;
}
