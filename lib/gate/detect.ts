import { dirname, join } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { listFolder, readText, realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asString, type JsonObject } from "../text/json.ts";
import { readJsonFile } from "../text/jsonc.ts";

const LOCKFILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "deno.lock": "deno",
};
// `bun test` and `deno test` would start their own runners in place of the script.
const RUNS_THE_SCRIPT: Record<string, string> = {
  npm: "npm test",
  pnpm: "pnpm test",
  yarn: "yarn test",
  bun: "bun run test",
  deno: "deno task test",
};
const PYTEST_RUNNERS = {
  "uv.lock": "uv run pytest",
  "poetry.lock": "poetry run pytest",
  "pdm.lock": "pdm run pytest",
  ".venv/bin/pytest": ".venv/bin/pytest",
  "venv/bin/pytest": "venv/bin/pytest",
};
const MAY_NAME_PYTEST = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

const has = (folder: string, ...names: string[]): boolean => names.some((name) => runtime.stat(join(folder, name)));
const says = (folder: string, names: string[], pattern: RegExp): boolean =>
  names.some((name) => runtime.stat(join(folder, name))?.isFile && pattern.test(readText(join(folder, name)) ?? ""));
const byFile = (folder: string, table: Record<string, string>): string | undefined =>
  Object.entries(table).find(([file]) => has(folder, file))?.[1];

/** A manifest that does not parse is its own tool's to report. */
function manifest(folder: string, name: string): JsonObject {
  try {
    return readJsonFile(join(folder, name)).value;
  } catch {
    return {};
  }
}

/** A workspace has its lockfile at the top. */
function packageManager(folder: string, top: string): string {
  const named = /^(?:npm|pnpm|yarn|bun)\b/.exec(asString(manifest(folder, "package.json").packageManager))?.[0];
  return named ?? byFile(folder, LOCKFILES) ?? (folder === top ? "npm" : packageManager(dirname(folder), top));
}

function packageScript(folder: string): string | undefined {
  const script = asString(asObject(manifest(folder, "package.json").scripts).test).trim();
  if (!script || script.includes("no test specified")) return undefined;
  const command = RUNS_THE_SCRIPT[packageManager(folder, findRepository(folder)?.worktree ?? folder)];
  // This runner waits for changes even without a terminal.
  return script.includes("react-scripts test") ? `CI=true ${command}` : command;
}

function deno(folder: string): string | undefined {
  const name = ["deno.json", "deno.jsonc"].find((file) => has(folder, file));
  return name && (asObject(manifest(folder, name).tasks).test ? "deno task test" : "deno test");
}

function pytest(folder: string): string | undefined {
  const isUsed =
    has(folder, "pytest.ini", "conftest.py", "tests/conftest.py") ||
    says(folder, MAY_NAME_PYTEST, /\bpytest\b/) ||
    [".", "tests", "test"].some((name) => listFolder(join(folder, name)).some((file) => /^test_.*\.py$/.test(file)));
  return isUsed ? (byFile(folder, PYTEST_RUNNERS) ?? "pytest") : undefined;
}

function bun(folder: string): string | undefined {
  const isTest = (file: string) => /[._](?:test|spec)\.[jt]sx?$/.test(file);
  const hasTests = [".", "src", "test", "tests"].some((name) => listFolder(join(folder, name)).some(isTest));
  return hasTests && has(folder, "bun.lock", "bun.lockb", "bunfig.toml") ? "bun test" : undefined;
}

/** What the project spells out comes before what its language suggests. */
const DETECTORS: ((folder: string) => string | false | undefined)[] = [
  packageScript,
  (folder) =>
    says(folder, ["justfile", "Justfile", ".justfile"], /^@?test(?: +(?:\*\S+|\S+=\S+))* *:(?!=)/m) && "just test",
  (folder) =>
    says(folder, ["GNUmakefile", "makefile", "Makefile"], /^(?:[\w-]+ +)*test(?: +[\w-]+)* *:(?!:?=)/m) && "make test",
  deno,
  (folder) => says(folder, ["Cargo.toml"], /^\[workspace\]/m) && "cargo test --workspace",
  (folder) => has(folder, "Cargo.toml") && "cargo test",
  (folder) => has(folder, "go.mod") && "go test ./...",
  pytest,
  bun,
];

/** Reads files only: nothing of the project's is run. */
export function detectTestCommand(project: string): string | undefined {
  const folder = realFolder(project);
  return DETECTORS.map((detect) => detect(folder)).find(Boolean) || undefined;
}
