// What a path's name tells about whether it holds someone's work.

import { basename, extname } from "../deps/path.ts";
import { wordSet } from "../text/words.ts";

/** Only tools use these names. */
const TOOL_FOLDERS = wordSet(`
  node_modules bower_components .pnpm-store .next .nuxt .svelte-kit .turbo .parcel-cache .angular .nyc_output .vite
  __pycache__ .venv .tox .nox .eggs .pytest_cache .mypy_cache .ruff_cache .hypothesis
  .gradle .dart_tool .stack-work .zig-cache .terraform .direnv`);

/** People use these names too, so a folder is left out only where git ignores it. */
const OUTPUT_FOLDERS = wordSet(`
  dist build _build .build target obj coverage htmlcov vendor deps venv Pods DerivedData .cache .output _site
  storybook-static test-results playwright-report zig-out dist-newstyle`);

/** Saved, in case, but programs empty them all the time. */
const SCRATCH_FOLDERS = wordSet("out bin tmp temp .tmp log logs cache generated");

/** A tool leaves one of these in a folder that it owns. */
const TOOL_MARKERS = wordSet("pyvenv.cfg CACHEDIR.TAG CMakeCache.txt conda-meta");

const COMPILED = wordSet(".o .a .so .dylib .dll .exe .class .pyc .pyo .beam .elc .hi .gcda .gcno .tsbuildinfo");
const PASSING = wordSet(".log .pid .lock .tmp .swp .swo .orig .rej");
const PASSING_NAMES = wordSet(".DS_Store Thumbs.db .eslintcache .coverage nohup.out");
const DATABASES = wordSet(".db .sqlite .sqlite3 .duckdb .tfstate");
const KEYS = wordSet(".keystore .jks .p12 .pfx .pem");
const DATABASE_SUFFIXES = ["-wal", "-shm", "-journal"];

const isOutputName = (name: string): boolean =>
  OUTPUT_FOLDERS.has(name) || name.endsWith(".egg-info") || name.startsWith("cmake-build-");

export const isToolFolder = (path: string): boolean => TOOL_FOLDERS.has(basename(path));
export const isOutputFolder = (path: string): boolean => isOutputName(basename(path)) || path.endsWith("vendor/bundle");
export const isToolMarker = (name: string): boolean => TOOL_MARKERS.has(name);
export const isCompiled = (path: string): boolean => COMPILED.has(extname(path));

export const isInOutputFolder = (path: string): boolean => path.split("/").slice(0, -1).some(isOutputName);
export const isInScratchFolder = (path: string): boolean =>
  path.split("/").some((name, at, names) => at < names.length - 1 && SCRATCH_FOLDERS.has(name));

/** Logs, locks and the like, which come and go as programs run. */
export const isPassing = (path: string): boolean => PASSING.has(extname(path)) || PASSING_NAMES.has(basename(path));

export const isDatabase = (path: string): boolean => DATABASES.has(extname(path));

/** Hard to make again, whatever wrote it. */
export function isPrecious(path: string): boolean {
  const name = basename(path);
  return (
    KEYS.has(extname(name)) ||
    /^\.env(?!.*\.(?:example|sample|template)$)\b/.test(name) ||
    (isDatabase(name) && !/(?<![a-z])test/i.test(name))
  );
}

/** The SQLite database that a `-wal`, `-shm` or `-journal` file belongs to. For any other path, that path. */
export function databaseOf(path: string): string {
  const suffix = DATABASE_SUFFIXES.find((each) => path.endsWith(each));
  return suffix ? path.slice(0, -suffix.length) : path;
}

/** A database is whole only with the side files of the same moment. */
export const withSideFiles = (database: string): string[] => [
  database,
  ...DATABASE_SUFFIXES.map((suffix) => database + suffix),
];
