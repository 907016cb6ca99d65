// Tells a suite that could not run, which is the user's to set up, from one that ran and failed.

import { dirname, join } from "../deps/path.ts";
import { git } from "../git/run.ts";
import { exists, listFolder, readObject, readText } from "../system/read-files.ts";
import { foldersUp } from "../system/standard-folders.ts";
import { asObject } from "../text/json.ts";
import { tellingLines } from "../text/telling-lines.ts";
import { nothingToRun, reportsFailedTest } from "../text/test-output.ts";
import type { GatePlace } from "./test-folder.ts";

/** The shell's codes for a command that is not executable, and for one that it cannot find. */
const CANNOT_START = [126, 127];
const SCRIPT_LACKS_COMMAND = /^(?!(?:\S*\/)?(?:ba|da|z)?sh: )\S+: (?:line )?\d+: .*not found$/m;
/** Package managers that lack what the project's manifest asks for. */
const NOT_FETCHED = [
  /^(?:go|\S+\.go:\d+:\d+): .*(?:missing go\.sum entry|module lookup disabled|: Get "http|requires go >=).*/m,
  /^error: (?:no matching package named|failed to (?:get|download|load source)|rustup could not choose).*/m,
  /^.*(?:Bundler::GemNotFound|Could not find .* in locally installed gems).*/m,
  /^(?:Usage Error: Couldn't find the node_modules state file|Unchecked dependencies for environment).*/m,
  /^.*Failed opening required '.*vendor\/autoload\.php'.*/m,
  /^npm (?:error|ERR!) (?:npx canceled due to missing packages|(?:network |FetchError: )?request to \S+ failed).*/m,
  /^(?:error:| *×) Failed to (?:fetch|download).*/m,
  /^\S*pytest: error: unrecognized arguments.*/m,
];
const MISSING_PACKAGE =
  /(?:Cannot find (?:module|package)|Failed to (?:resolve import|load url)|Preset) ['"]?(?:[^'"\n]*node_modules\/)?((?:@[\w.-]+\/)?\w[\w.-]*)/g;
const MISSING_PYTHON_MODULE = /No module named '(\w+)'/g;
const PYTHON_MANIFEST = /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|.*requirements.*\.txt)$/;
const MOST_LOOKED_UP = 5;

/** The line that says why no test started. Where they have started before, a script's own mistake is not one. */
export function whyNothingRan(output: string, code: number, hasRunBefore: boolean): string | undefined {
  // One workspace may lack the script while another fails, and Mocha's exit code counts its failures.
  if (reportsFailedTest(output) || (hasRunBefore && SCRIPT_LACKS_COMMAND.test(output))) return undefined;
  const line = nothingToRun(output);
  return line ?? (CANNOT_START.includes(code) ? (tellingLines(output, 1)[0] ?? `exit code ${code}`) : undefined);
}

const isInstalled = (folder: string, name: string): boolean =>
  foldersUp(folder).some((above) => exists(join(above, "node_modules", name)));

async function needsPackage({ root, folder }: GatePlace, name: string): Promise<boolean> {
  const mentioning = await git(root, ["grep", "-lzF", `"${name}"`, "--", ":(glob)**/package.json"]);
  const others = (mentioning ?? "").split("\0").filter(Boolean);
  return [join(folder, "package.json"), ...others.map((path) => join(root, path))].some((path) => {
    const { dependencies, devDependencies } = readObject(path);
    const declared = { ...asObject(dependencies), ...asObject(devDependencies) };
    return Object.hasOwn(declared, name) && !isInstalled(dirname(path), name);
  });
}

/** A module's name is often not its package's, so the last commit's imports count too. */
async function needsPythonModule({ root, folder }: GatePlace, name: string): Promise<boolean> {
  const manifests = listFolder(folder).filter((file) => PYTHON_MANIFEST.test(file));
  const requirement = new RegExp(`(?:^|["'])${name.replaceAll("_", "[-_]")}(?![\\w.-])`, "im");
  if (manifests.some((file) => requirement.test(readText(join(folder, file)) ?? ""))) return true;
  const imports = `^[[:space:]]*(import|from) ${name}([ .,]|[[:space:]]*$)`;
  const foundAtHead = async (pattern: string, ...paths: string[]) =>
    (await git(root, ["grep", "-qE", pattern, "HEAD", "--", ...paths])) !== undefined;
  const ownFiles = [`:(glob)**/${name}.py`, `:(glob)**/${name}/**/*.py`];
  return (await foundAtHead(imports, "*.py")) && !(await foundAtHead("^", ...ownFiles));
}

/** The words that report dependencies which the project asks for and this worktree lacks. A mistyped import is none. */
export async function missingDependencies(output: string, place: GatePlace): Promise<string[]> {
  const found = NOT_FETCHED.flatMap((pattern) => pattern.exec(output)?.[0] ?? []);
  for (const [pattern, isNeeded] of [
    [MISSING_PACKAGE, needsPackage],
    [MISSING_PYTHON_MODULE, needsPythonModule],
  ] as const) {
    const missing = new Map(Array.from(output.matchAll(pattern), ([words, name = ""]) => [words, name]));
    const entries = [...missing];
    // Past these, it is plain that nothing is installed.
    const isBare = entries.length > MOST_LOOKED_UP;
    for (const [words, name] of entries.slice(0, MOST_LOOKED_UP)) {
      if (await isNeeded(place, name)) found.push(...(isBare ? missing.keys() : [words]));
    }
  }
  return found;
}
