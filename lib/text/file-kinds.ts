// The names that tell what tools made from what people made. Each list is words with white space between them, and
// `*.o` stands for an ending. They are plain text, so that a list costs a hook nothing until it is used.

/** Installed packages, under names that only tools use. */
export const PACKAGE_FOLDERS = `node_modules bower_components .pnpm-store .venv site-packages .tox .nox .eggs .terraform
  .direnv __pycache__`;

/** Installed packages, under names that people use too. */
export const VENDOR_FOLDERS = "venv Pods vendor deps _deps";

/** Output and caches, under names that only tools use. */
export const CACHE_FOLDERS = `.next .nuxt .svelte-kit .turbo .parcel-cache .angular .nyc_output .vite .pytest_cache
  .mypy_cache .ruff_cache .hypothesis .gradle .dart_tool .stack-work .zig-cache`;

/** Output, under names that people use too. */
export const BUILD_FOLDERS = `dist build _build .build target obj coverage htmlcov DerivedData .cache .output _site
  storybook-static test-results playwright-report zig-out dist-newstyle *.egg-info`;

/** Programs fill and empty these all the time, but a person may keep something there. */
export const SCRATCH_FOLDERS = "out tmp temp .tmp log logs cache caches generated";

export const COMPILED_FILES = `*.o *.a *.so *.dylib *.dll *.exe *.class *.pyc *.pyo *.beam *.elc *.hi *.gcda *.gcno
  *.tsbuildinfo`;

/** Logs and the like, which come and go as programs run. */
export const LEFTOVER_FILES = `*.log *.pid *.tmp *.swp *.swo *.orig *.rej .DS_Store Thumbs.db .eslintcache .coverage
  nohup.out`;

export const DATABASE_FILES = "*.db *.sqlite *.sqlite3 *.duckdb *.tfstate";

/** In the order in which ESLint looks for them. */
export const ESLINT_CONFIGS = `eslint.config.js eslint.config.mjs eslint.config.cjs eslint.config.ts eslint.config.mts
  eslint.config.cts`;
