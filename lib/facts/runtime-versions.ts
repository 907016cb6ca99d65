import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import { hasCode, unlessUnwritable } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { stateRecords } from "../system/state-records.ts";
import { asObject, asString } from "../text/json.ts";
import { type ProjectFolder, textIn } from "./project-files.ts";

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
  tool: Tool;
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
const MISE_CONFIGS = ["mise.toml", ".mise.toml"];
const PIN_FILES = [".tool-versions", "package.json", ...MISE_CONFIGS, ...TOOLS.flatMap(({ files }) => files)];

/** For each client, what it last asked and found in order. */
const satisfied = stateRecords<{ question: string }>("runtimes-checked", 1);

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

function versionIn(file: string, text: string, keys: string[]): string | Promise<string> {
  if (MISE_CONFIGS.includes(file)) return versionInMiseConfig(text, keys);
  return file === ".tool-versions" ? versionInToolVersions(text, keys) : bareVersion(text);
}

async function pinIn(folder: ProjectFolder, tool: Tool): Promise<Pin | undefined> {
  const { files, keys } = tool;
  for (const file of [...files, ".tool-versions", ...MISE_CONFIGS]) {
    const text = textIn(folder, file);
    const version = text && (await versionIn(file, text, keys));
    if (version) return { tool, file, version };
  }
  const inSection = (section: string) => asString(asObject(folder.manifest?.[section])[keys[0]]);
  const version = inSection("volta") || inSection("engines");
  return version ? { tool, file: "package.json", version } : undefined;
}

/** The nearest one for each runtime. */
async function pinsOf(folders: ProjectFolder[]): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const folder of folders.filter(({ names }) => PIN_FILES.some((file) => names.includes(file)))) {
    for (const tool of TOOLS) {
      const pin = !pins.some((nearer) => nearer.tool === tool) && (await pinIn(folder, tool));
      if (pin) pins.push(pin);
    }
  }
  return pins;
}

async function mismatch({ tool: { name, argv }, file, version }: Pin, cwd: string): Promise<string[]> {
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

/** Asks only the runtimes that the project pins. Those that a client found in order are not asked again at /clear. */
export async function runtimeMismatches(
  folders: ProjectFolder[],
  { cwd, source }: HookEvent<"SessionStart">,
): Promise<string[]> {
  const pins = await pinsOf(folders);
  if (pins.length === 0) return [];
  const [client, question] = [String(clientPid()), JSON.stringify([cwd, runtime.env("PATH"), pins])];
  if ((source === "clear" || source === "compact") && satisfied.read(client)?.question === question) return [];
  const mismatches = (await Promise.all(pins.map((pin) => mismatch(pin, cwd)))).flat();
  unlessUnwritable(() => satisfied.write(client, { question: mismatches.length === 0 ? question : "" }));
  return mismatches;
}
