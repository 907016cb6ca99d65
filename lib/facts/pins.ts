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

/** The rest of the first line that is not blank or a comment, or that starts with one of `keys`. */
function entryIn(text: string, keys?: string[]): string {
  if (!text) return "";
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/#.*/, "").trim());
  if (!keys) return lines.find(Boolean)?.replace(/^(?:ruby-|cpython[-@]|v)/i, "") ?? "";
  const entries = lines.map((line) => line.split(/[\s="',[\]{}]+/).filter((word) => word && word !== "version"));
  return entries.find(([key = ""]) => keys.includes(key))?.[1] ?? "";
}

function pinsIn(folder: string, { read, manifests }: ProjectFiles, { files, keys }: Tool): Pin[] {
  const manifest = manifests.get(folder);
  return [
    ...files.map((file) => ({ file, version: entryIn(read(folder, file)) })),
    ...[".tool-versions", "mise.toml", ".mise.toml"].map((file) => ({
      file,
      version: entryIn(read(folder, file), keys),
    })),
    ...["volta", "engines"].map((key) => ({
      file: "package.json",
      version: asString(asObject(manifest?.[key])[keys[0]]),
    })),
  ];
}

async function mismatch({ name, argv }: Tool, { file, version }: Pin, cwd: string): Promise<string[]> {
  const { isRange, satisfies } = await import("./versions.ts");
  // An alias such as "lts/*" means whatever the version manager has installed.
  if (!isRange(version)) return [];
  const wanted = `${file} asks for ${name} ${version}`;
  try {
    const { code, stdout } = await runtime.run(argv, { cwd, env: NO_DOWNLOADS, timeoutMs: TIMEOUT_MS });
    if (code) return [`${wanted}, but \`${argv.join(" ")}\` fails.`];
    const active = /\d+\.\d+(?:\.\d+)?/.exec(stdout)?.[0];
    return !active || satisfies(active, version) ? [] : [`${wanted}, but \`${argv[0]}\` on PATH is ${active}.`];
  } catch (error) {
    if (hasCode(error, "ENOENT", "EACCES")) return [`${wanted}, but there is no \`${argv[0]}\` on PATH.`];
    throw error;
  }
}

/** Asks only the runtimes that the project pins. The nearest pin counts. */
export async function runtimeMismatches(files: ProjectFiles, cwd: string): Promise<string[]> {
  const checks = TOOLS.flatMap((tool) => {
    const pin = files.folders.flatMap((folder) => pinsIn(folder, files, tool)).find(({ version }) => version);
    return pin ? [mismatch(tool, pin, cwd)] : [];
  });
  return (await Promise.all(checks)).flat();
}
