import { ESLINT_CONFIGS } from "../text/file-kinds.ts";
import { wordList } from "../text/words.ts";
import { namesAnotherInterpreter } from "./edited-file.ts";
import type { Evidence } from "./evidence.ts";
import { nearestWith } from "./folders.ts";
import type { Formatter } from "./formatter.ts";
import { GIT_EXCLUDE } from "./ignored.ts";
import * as others from "./tools/others.ts";
import * as python from "./tools/python.ts";
import * as ruby from "./tools/ruby.ts";
import * as rust from "./tools/rust.ts";
import * as web from "./tools/web.ts";

const preCommit = (id: string): Evidence => ({
  file: ".pre-commit-config.yaml",
  matches: new RegExp(`^[ \\t-]*id: *["']?${id}\\b`, "m"),
});

const SCRIPTS = wordList(".js .jsx .mjs .cjs .ts .tsx .mts .cts .json .jsonc");
const COMPONENTS = wordList(".vue .svelte .astro");
const DOCUMENTS = wordList(".css .scss .less .html .md .markdown .yaml .yml");
const OTHER_WEB = wordList(".json5 .mdx .graphql .graphqls .gql .hbs .handlebars .htm .pcss .postcss");
const CORE_WEB = [...SCRIPTS, ...wordList(".css .scss .less")];
const WEB = [...SCRIPTS, ...COMPONENTS, ...DOCUMENTS, ...OTHER_WEB];
const PRETTIER_CONFIGS = [
  ...web.PRETTIER_FILES,
  "package.json#prettier",
  { file: "package.yaml", matches: /^prettier *:/m },
];
const ESLINT_FILES = wordList(`${ESLINT_CONFIGS}
  .eslintrc .eslintrc.js .eslintrc.cjs .eslintrc.json .eslintrc.yml .eslintrc.yaml package.json`);
/** Prettier does not read options that ESLint's config holds for it. They follow the rule's level, as an object or as YAML. */
const PRETTIER_OPTIONS_IN_ESLINT = ESLINT_FILES.map((file) => ({
  file,
  matches: /prettier\/prettier["']?\s*:\s*[[-]\s*["']?(?:error|warn|[12])["']?\s*(?:,\s*[^\s\]]|-)/,
}));
/** flake8 allows 79 columns by default, so it refuses the 88 that Ruff's formatter fills. */
const FLAKE8_CONFIGS: Evidence[] = [
  ".flake8",
  "pyproject.toml#tool.flake8",
  preCommit("flake8"),
  ...wordList("setup.cfg tox.ini").map((file) => ({ file, matches: /^\uFEFF?\[(?:flake8|pycodestyle)\]/m })),
];
const SHFMT_KEYS =
  /^[ \t]*(?:shell_variant|binary_next_line|switch_case_indent|space_redirects|keep_padding|function_next_line|simplify)[ \t]*=|^\[\[(?:shell|bash)\]\]/im;

/** Each command reads stdin and prints its result. Where one folder has evidence for several, the first row wins. */
export const FORMATTERS: Formatter[] = [
  {
    name: "dprint",
    extensions: [...WEB, ".toml"],
    evidence: web.DPRINT_CONFIGS,
    stepsAside: web.dprintLacksPlugin,
    command: wordList("dprint fmt --stdin {file}"),
    // dprint fetches plugins that it lacks and has no offline switch, but it gives up at a proxy that is no address.
    env: Object.fromEntries([
      ...wordList("HTTPS_PROXY HTTP_PROXY https_proxy http_proxy").map((name) => [name, "no-downloads://"]),
      ...wordList("NO_PROXY no_proxy").map((name) => [name, ""]),
      // For a plugin from npm, npm's settings come first. They override .npmrc only with what passes for a host,
      // and a name with an empty label can never resolve.
      ...wordList("NPM_CONFIG_HTTPS_PROXY NPM_CONFIG_PROXY NPM_CONFIG_NOPROXY")
        .flatMap((name) => [name, name.toLowerCase()])
        .map((name) => [name, name.toLowerCase().endsWith("noproxy") ? "no..exceptions" : "no..downloads"]),
    ]),
    explains: { output: /download|proxy/i, as: "it needs a download. Run `dprint check` once to fetch its plugins." },
    ignoreFiles: [".gitignore", GIT_EXCLUDE],
  },
  {
    name: "biome",
    extensions: [...SCRIPTS, ...COMPONENTS, ...wordList(".css .graphql .gql")],
    evidence: web.BIOME_CONFIGS,
    dependency: { name: "@biomejs/biome", extensions: CORE_WEB },
    stepsAside: (file, folder) => web.biomeLeaves(file, folder, PRETTIER_CONFIGS),
    command: wordList("biome format --colors=off --stdin-file-path={file}"),
    excludes: web.biomeExcludes,
    mayGarble: true,
  },
  {
    name: "oxfmt",
    extensions: [...WEB, ".toml"],
    evidence: wordList(".oxfmtrc.json .oxfmtrc.jsonc oxfmt.config.ts oxfmt.config.mts"),
    dependency: { name: "oxfmt", extensions: CORE_WEB },
    command: wordList("oxfmt --stdin-filepath={file}"),
    ignoreFiles: [".prettierignore", ".gitignore", GIT_EXCLUDE],
    // It has no parser for Astro, and yet strips spaces from such a file.
    skips: ({ path }) => path.endsWith(".astro"),
  },
  {
    name: "prettier",
    extensions: WEB,
    evidence: PRETTIER_CONFIGS,
    hints: [".prettierignore", preCommit("prettier")],
    outweighHints: PRETTIER_OPTIONS_IN_ESLINT,
    dependency: { name: "prettier", extensions: CORE_WEB },
    command: wordList("prettier --ignore-unknown --stdin-filepath {file}"),
    styleOptions: [
      ...wordList("--config=PATH --print-width= --tab-width= --use-tabs --no-semi --single-quote --jsx-single-quote"),
      ...wordList("--trailing-comma= --no-bracket-spacing --bracket-same-line --arrow-parens= --quote-props="),
      ...wordList("--prose-wrap= --end-of-line= --no-editorconfig"),
    ],
    readsTemplate: web.prettierReadsTemplate,
    ignoreFiles: [".prettierignore", ".gitignore"],
  },
  {
    name: "deno",
    extensions: [...SCRIPTS, ...DOCUMENTS],
    evidence: ["deno.json#fmt", "deno.jsonc#fmt"],
    hints: ["deno.json", "deno.jsonc"],
    command: wordList("deno fmt -"),
    options: web.denoLanguage,
    // It takes deno.json and .editorconfig from there.
    runsIn: ({ folders }) => folders[0],
    excludes: web.denoExcludes,
    ignoreFiles: [".gitignore"],
  },
  {
    name: "ruff",
    extensions: [".py", ".pyi"],
    evidence: ["pyproject.toml#tool.ruff.format", "ruff.toml#format", ".ruff.toml#format", preCommit("ruff-format")],
    // Many projects lint with Ruff and format with something else.
    hints: ["pyproject.toml#tool.ruff", "ruff.toml", ".ruff.toml"],
    outweighHints: FLAKE8_CONFIGS,
    stepsAside: python.usesAnotherPythonStyle,
    command: wordList("ruff format --force-exclude --no-cache --stdin-filename {file}"),
    styleOptions: ["--line-length="],
    skips: python.ruffLintWantsOtherQuotes,
    ignoreFiles: [".ignore", ".gitignore", GIT_EXCLUDE],
  },
  {
    name: "black",
    extensions: [".py", ".pyi"],
    evidence: [
      "pyproject.toml#tool.black",
      preCommit("black"),
      // A dependency, but not isort's `profile = "black"`.
      { file: "pyproject.toml", matches: /^black *=|(?<!= *)["']black(?:\[\w+\])? *["'<>=~]/m },
      ...wordList("requirements.txt requirements-dev.txt").map((file) => ({ file, matches: /^black(?![\w.-])/im })),
    ],
    command: wordList("black --quiet --stdin-filename {file} -"),
    styleOptions: wordList(
      "--config=PATH --line-length= -l= --skip-string-normalization -S --skip-magic-trailing-comma -C --preview",
    ),
    options: python.blackExclusions,
    ignoreFiles: [".gitignore"],
  },
  { name: "gofmt", extensions: [".go"], evidence: ["go.mod", "go.work"], command: ["gofmt"] },
  {
    name: "rustfmt",
    extensions: [".rs"],
    evidence: wordList("rustfmt.toml .rustfmt.toml Cargo.toml"),
    command: ["rustfmt"],
    options: async (file) => [...(await rust.rustEdition(file)), ...rust.rustLineEnds(file)],
    skips: rust.rustfmtIgnores,
  },
  {
    name: "shfmt",
    extensions: wordList(".sh .bash .bats"),
    evidence: [{ file: ".editorconfig", matches: SHFMT_KEYS }, preCommit("shfmt")],
    // A section that only sets line ends says nothing of how scripts are laid out.
    hints: [{ file: ".editorconfig", matches: /^\[.*[.,{] *(?:ba)?sh *[,}\]][^[]*^[ \t]*indent_/im }],
    command: wordList("shfmt --filename {file}"),
    styleOptions: wordList(
      "-i= --indent= -ci --case-indent -bn --binary-next-line -sr --space-redirects -fn --func-next-line -kp",
    ),
    options: others.shfmtIgnoring,
    skips: namesAnotherInterpreter,
  },
  {
    name: "clang-format",
    extensions: wordList(".c .h .cc .cpp .cxx .hh .hpp .hxx .cu .cuh .m .mm .proto"),
    evidence: [".clang-format", "_clang-format"],
    command: wordList("clang-format --style=file --fallback-style=none --assume-filename={file}"),
    excludes: others.clangFormatExcludes,
    skips: others.isMatlab,
    saysExcluded: /do\(es\) not support/,
  },
  {
    name: "stylua",
    extensions: [".lua", ".luau"],
    evidence: ["stylua.toml", ".stylua.toml"],
    hints: [".styluaignore", preCommit("stylua")],
    // After a hint, the config may lie above the folder that it runs in.
    command: wordList("stylua --search-parent-directories --stdin-filepath {file} -"),
    ignoreFiles: [".styluaignore", ".ignore", ".gitignore", GIT_EXCLUDE],
  },
  {
    name: "rubocop",
    extensions: [
      ...wordList(".rb .rake .gemspec .ru .jbuilder .builder .thor .podspec"),
      ...wordList("Gemfile Rakefile Appraisals Brewfile Capfile Dangerfile Fastfile Guardfile Podfile Vagrantfile"),
    ],
    evidence: ruby.RUBOCOP_CONFIGS,
    // --fix-layout adds the layout cops to --only. At this level, a line that is too long to mend is no failure.
    command: [
      ...wordList("rubocop --only Lint/Syntax --fix-layout --fail-level error"),
      ...wordList("--force-exclusion --cache false --format emacs --stderr --stdin {file}"),
    ],
    options: ruby.rubocopConfig,
    binFolder: "bin",
    skips: ruby.rubocopWouldDownload,
  },
  {
    name: "mix",
    extensions: wordList(".ex .exs .heex"),
    evidence: [".formatter.exs"],
    command: wordList("mix format --stdin-filename {file} -"),
    runsIn: ({ folders }) => nearestWith(folders, "mix.exs"),
    skips: others.mixExcludes,
  },
  {
    name: "zig",
    extensions: [".zig", ".zon"],
    evidence: ["build.zig", "build.zig.zon"],
    command: wordList("zig fmt --stdin"),
    options: ({ path }) => (path.endsWith(".zon") ? ["--zon"] : []),
  },
  {
    name: "dart",
    extensions: [".dart"],
    evidence: ["pubspec.yaml"],
    command: wordList("dart --suppress-analytics format --stdin-name={file}"),
    options: others.dartLanguageVersion,
  },
  {
    name: "tofu",
    extensions: wordList(".tf .tfvars .tofu .tftest.hcl .tofutest.hcl"),
    evidence: others.OPENTOFU_SIGNS,
    command: wordList("tofu fmt -no-color -"),
  },
  {
    name: "terraform",
    extensions: wordList(".tf .tfvars .tftest.hcl .tfmock.hcl .tfquery.hcl"),
    evidence: [".terraform.lock.hcl", ".terraform-version", preCommit("terraform_fmt")],
    hints: wordList(".terraform .tflint.hcl main.tf versions.tf terraform.tf"),
    stepsAside: others.usesOpenTofu,
    command: wordList("terraform fmt -no-color -"),
  },
];
