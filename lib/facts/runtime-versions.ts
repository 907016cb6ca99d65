import { hasCode } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asString } from "../text/json.ts";
import type { ProjectFiles } from "./project-files.ts";

interface Tool {
  name: string;
  /** Prints the version. */
  argv: [string, ...string[]];
  /** Files that hold only the version. */
  files: string[];
  /** Its names in `.tool-versions` and `mise.toml`. The first is also its key in `package.json`. */
  keys: [string, ...string[]];
}

interface Pin {
  file: string;
  version: string;
}

// Rust is absent because rustup follows the pin by itself, and would download a toolchain when asked for its version.
const TOOLS: Tool[] = [
  { name: "Node", argv: ["node", "--version"], files: [".nvmrc", ".node-version"], keys: ["node", "nodejs"] },
  { name: "Bun", argv: ["bun", "--version"], files: [".bun-version"], keys: ["bun"] },
  { name: "Deno", argv: ["deno", "--version"], files: [".dvmrc"], keys: ["deno"] },
  { name: "Python", argv: ["python3", "--version"], files: [".python-version"], keys: ["python"] },
  { name: "Ruby", argv: ["ruby", "--version"], files: [".ruby-version"], keys: ["ruby"] },
  { name: "Go", argv: ["go", "version"], files: [".go-version"], keys: ["go", "golang"] },
];
const NO_DOWNLOADS = { GOTOOLCHAIN: "local", MISE_NOT_FOUND_AUTO_INSTALL: "false", MISE_AUTO_INSTALL: "false" };
const TIMEOUT_MS = 2000;
const LONGEST_RANGE = 100;

/** The lines that are not blank, without their comments. */
const entriesOf = (text: string): string[] =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean);

const bareVersion = (text: string): string => entriesOf(text)[0]?.replace(/^(?:ruby-|cpython[-@]|v)/i, "") ?? "";

function versionInToolVersions(text: string, keys: string[]): string {
  const entries = entriesOf(text).map((line) => line.split(/\s+/));
  return entries.find(([key = ""]) => keys.includes(key))?.[1] ?? "";
}

/** A tool's entry is a version, a table with one, or a list of these, of which the first is on PATH. */
async function versionInMiseConfig(text: string, keys: string[]): Promise<string> {
  if (!text) return "";
  const { parseToml, TomlError } = await import("../deps/toml.ts");
  try {
    const tools = asObject(parseToml(text).tools);
    const [entry] = keys.flatMap((key) => tools[key] ?? []);
    return asString(entry) || asString(asObject(entry).version);
  } catch (error) {
    // mise itself reports that, and pins nothing meanwhile.
    if (error instanceof TomlError) return "";
    throw error;
  }
}

async function pinsIn(folder: string, { read, manifests }: ProjectFiles, { files, keys }: Tool): Promise<Pin[]> {
  const pins = files.map((file) => ({ file, version: bareVersion(read(folder, file)) }));
  pins.push({ file: ".tool-versions", version: versionInToolVersions(read(folder, ".tool-versions"), keys) });
  for (const file of ["mise.toml", ".mise.toml"]) {
    pins.push({ file, version: await versionInMiseConfig(read(folder, file), keys) });
  }
  for (const section of ["volta", "engines"]) {
    pins.push({ file: "package.json", version: asString(asObject(manifests.get(folder)?.[section])[keys[0]]) });
  }
  return pins;
}

async function mismatch({ name, argv }: Tool, { file, version }: Pin, cwd: string): Promise<string[]> {
  const { satisfies, validRange } = await import("../deps/semver.ts");
  // An alias such as "lts/*" means whatever the version manager has installed.
  if (version.length > LONGEST_RANGE || !validRange(version)) return [];
  const wanted = `${file} asks for ${name} ${version}`;
  try {
    const { code, stdout } = await runtime.run(argv, { cwd, env: NO_DOWNLOADS, timeoutMs: TIMEOUT_MS });
    if (code) return [`${wanted}, but \`${argv.join(" ")}\` fails.`];
    // Go names the first release of a series without its ".0".
    const [active, series, patch = ".0"] = /(\d+\.\d+)(\.\d+)?/.exec(stdout) ?? [];
    if (!active || satisfies(series + patch, version)) return [];
    return [`${wanted}, but \`${argv[0]}\` on PATH is ${active}.`];
  } catch (error) {
    if (hasCode(error, "ENOENT", "EACCES")) return [`${wanted}, but there is no \`${argv[0]}\` on PATH.`];
    throw error;
  }
}

/** Asks only the runtimes that the project pins. The nearest pin counts. */
export async function runtimeMismatches(files: ProjectFiles, cwd: string): Promise<string[]> {
  const checks = TOOLS.map(async (tool) => {
    const pins = await Promise.all(files.folders.map((folder) => pinsIn(folder, files, tool)));
    const pin = pins.flat().find(({ version }) => version);
    return pin ? mismatch(tool, pin, cwd) : [];
  });
  return (await Promise.all(checks)).flat();
}
