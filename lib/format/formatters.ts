import { namesAnotherInterpreter } from "./edited-file.ts";
import type { Evidence } from "./evidence.ts";
import type { Formatter } from "./formatter.ts";
import { GIT_EXCLUDE } from "./ignored.ts";
import * as settings from "./tool-settings.ts";

const words = (text: string): string[] => text.split(" ");
const dependency = (name: string): Evidence[] => [
  `package.json#devDependencies.${name}`,
  `package.json#dependencies.${name}`,
];
const preCommit = (id: string): Evidence => ({
  file: ".pre-commit-config.yaml",
  matches: new RegExp(`^[ \\t-]*id: *["']?${id}\\b`, "m"),
});

const SCRIPTS = words(".js .jsx .mjs .cjs .ts .tsx .mts .cts .json .jsonc");
const COMPONENTS = words(".vue .svelte .astro");
const DOCUMENTS = words(".css .scss .less .html .md .markdown .yaml .yml");
const OTHER_WEB = words(".json5 .mdx .graphql .graphqls .gql .hbs .handlebars .htm .pcss .postcss");
const WEB = [...SCRIPTS, ...COMPONENTS, ...DOCUMENTS, ...OTHER_WEB];
const PRETTIER_CONFIGS = [
  ...words(".prettierrc .prettierrc.json .prettierrc.json5 .prettierrc.yaml .prettierrc.yml .prettierrc.toml"),
  ...words("js mjs cjs ts mts cts").flatMap((ending) => [`.prettierrc.${ending}`, `prettier.config.${ending}`]),
  "package.json#prettier",
  { file: "package.yaml", matches: /^prettier *:/m },
];
/** An older Terraform or OpenTofu does not know the newer endings. */
const UNKNOWN_HCL_ENDING = /Only \.tf\b/;
const SHFMT_KEYS =
  /^[ \t]*(?:shell_variant|binary_next_line|switch_case_indent|space_redirects|keep_padding|function_next_line|simplify)[ \t]*=|^\[\[(?:shell|bash)\]\]/im;

/** Where one folder has evidence for several, the first row wins. */
export const FORMATTERS: Formatter[] = [
  {
    name: "dprint",
    extensions: [...WEB, ".toml"],
    evidence: settings.DPRINT_CONFIGS,
    stepsAside: settings.dprintLacksPlugin,
    // As an argument, the path would be read as a glob.
    command: words("dprint fmt --stdin {file}"),
    stdin: true,
    // dprint fetches plugins that it lacks and has no offline switch, but it gives up at a proxy that is no address.
    env: Object.fromEntries([
      ...words("HTTPS_PROXY HTTP_PROXY https_proxy http_proxy").map((name) => [name, "no-downloads://"]),
      ...words("NO_PROXY no_proxy").map((name) => [name, ""]),
      // For a plugin from npm, npm's settings come first. They override .npmrc only with what passes for a host,
      // and a name with an empty label can never resolve.
      ...words("NPM_CONFIG_HTTPS_PROXY NPM_CONFIG_PROXY NPM_CONFIG_NOPROXY")
        .flatMap((name) => [name, name.toLowerCase()])
        .map((name) => [name, name.toLowerCase().endsWith("noproxy") ? "no..exceptions" : "no..downloads"]),
    ]),
    explains: { output: /download|proxy/i, as: "it needs a download. Run `dprint check` once to fetch its plugins." },
    ignoreFiles: [".gitignore", GIT_EXCLUDE],
  },
  {
    name: "biome",
    extensions: [...SCRIPTS, ...COMPONENTS, ...words(".css .graphql .gql")],
    evidence: settings.BIOME_CONFIGS,
    hints: dependency("@biomejs/biome"),
    stepsAside: (file, folder) => settings.biomeLeaves(file, folder, PRETTIER_CONFIGS),
    command: words("biome format --write --colors=off --no-errors-on-unmatched --files-ignore-unknown=true"),
  },
  {
    name: "oxfmt",
    extensions: [...WEB, ".toml"],
    evidence: words(".oxfmtrc.json .oxfmtrc.jsonc oxfmt.config.ts oxfmt.config.mts"),
    hints: dependency("oxfmt"),
    command: words("oxfmt --no-error-on-unmatched-pattern"),
    ignoreFiles: [".prettierignore", ".gitignore", GIT_EXCLUDE],
  },
  {
    name: "prettier",
    extensions: WEB,
    evidence: PRETTIER_CONFIGS,
    hints: [...dependency("prettier"), ".prettierignore", preCommit("prettier")],
    command: words("prettier --write --ignore-unknown"),
    ignoreFiles: [".prettierignore", ".gitignore"],
  },
  {
    name: "deno",
    extensions: [...SCRIPTS, ...DOCUMENTS],
    evidence: ["deno.json#fmt", "deno.jsonc#fmt"],
    hints: ["deno.json", "deno.jsonc"],
    command: words("deno fmt"),
    expandsWildcards: true,
    ignoreFiles: [".gitignore"],
    saysExcluded: /No target files found/,
  },
  {
    name: "ruff",
    extensions: [".py", ".pyi"],
    evidence: ["pyproject.toml#tool.ruff.format", "ruff.toml#format", ".ruff.toml#format", preCommit("ruff-format")],
    // Many projects lint with Ruff and format with something else.
    hints: ["pyproject.toml#tool.ruff", "ruff.toml", ".ruff.toml"],
    stepsAside: settings.usesAnotherPythonStyle,
    command: words("ruff format --force-exclude --no-cache"),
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
      ...words("requirements.txt requirements-dev.txt").map((file) => ({ file, matches: /^black(?![\w.-])/im })),
    ],
    command: words("black --quiet"),
    options: settings.blackExclusions,
    ignoreFiles: [".gitignore"],
  },
  { name: "gofmt", extensions: [".go"], evidence: ["go.mod", "go.work"], command: words("gofmt -w") },
  {
    name: "rustfmt",
    extensions: [".rs"],
    evidence: words("rustfmt.toml .rustfmt.toml Cargo.toml"),
    // Given a path, it would also rewrite every module that the file declares.
    command: ["rustfmt"],
    stdin: true,
    options: async (file) => [...(await settings.rustEdition(file)), ...settings.rustLineEnds(file)],
    skips: settings.rustfmtIgnores,
  },
  {
    name: "shfmt",
    extensions: words(".sh .bash .bats"),
    evidence: [{ file: ".editorconfig", matches: SHFMT_KEYS }, preCommit("shfmt")],
    // A section that only sets line ends says nothing of how scripts are laid out.
    hints: [{ file: ".editorconfig", matches: /^\[.*[.,{] *(?:ba)?sh *[,}\]][^[]*^[ \t]*indent_/im }],
    // Any option about style would make it disregard .editorconfig.
    command: words("shfmt -w"),
    options: settings.shfmtIgnoring,
    skips: namesAnotherInterpreter,
  },
  {
    name: "clang-format",
    extensions: words(".c .h .cc .cpp .cxx .hh .hpp .hxx .cu .cuh .m .mm .proto"),
    evidence: [".clang-format", "_clang-format"],
    command: words("clang-format -i --style=file --fallback-style=none"),
    skips: settings.isMatlab,
    saysExcluded: /do\(es\) not support/,
  },
  {
    name: "stylua",
    extensions: [".lua", ".luau"],
    evidence: ["stylua.toml", ".stylua.toml"],
    hints: [".styluaignore", preCommit("stylua")],
    // After a hint, the config may lie above the folder that it runs in.
    command: words("stylua --search-parent-directories"),
    ignoreFiles: [".styluaignore", ".ignore", ".gitignore", GIT_EXCLUDE],
  },
  {
    name: "rubocop",
    extensions: [
      ...words(".rb .rake .gemspec .ru .jbuilder .builder .thor .podspec"),
      ...words("Gemfile Rakefile Appraisals Brewfile Capfile Dangerfile Fastfile Guardfile Podfile Vagrantfile"),
    ],
    evidence: settings.RUBOCOP_CONFIGS,
    // --fix-layout adds the layout cops to --only. At this level, a line that is too long to mend is no failure.
    command: words(
      "rubocop --only Lint/Syntax --fix-layout --force-exclusion --cache false --format emacs --fail-level error",
    ),
    options: settings.rubocopConfig,
    expandsWildcards: true,
    binFolder: "bin",
    skips: settings.rubocopWouldDownload,
  },
  {
    name: "mix",
    extensions: words(".ex .exs .heex"),
    evidence: [".formatter.exs"],
    // As an argument, the path would be read as a glob.
    command: words("mix format --stdin-filename {file} -"),
    stdin: true,
    runsBeside: "mix.exs",
    skips: settings.mixExcludes,
  },
  { name: "zig", extensions: [".zig", ".zon"], evidence: ["build.zig", "build.zig.zon"], command: words("zig fmt") },
  {
    name: "dart",
    extensions: [".dart"],
    evidence: ["pubspec.yaml"],
    command: words("dart --suppress-analytics format"),
    options: settings.dartLanguageVersion,
  },
  {
    name: "tofu",
    extensions: words(".tf .tfvars .tofu .tftest.hcl .tofutest.hcl"),
    evidence: settings.OPENTOFU_SIGNS,
    command: words("tofu fmt -no-color"),
    saysExcluded: UNKNOWN_HCL_ENDING,
  },
  {
    name: "terraform",
    extensions: words(".tf .tfvars .tftest.hcl .tfmock.hcl .tfquery.hcl"),
    evidence: [".terraform.lock.hcl", ".terraform-version", preCommit("terraform_fmt")],
    hints: words(".terraform .tflint.hcl main.tf versions.tf terraform.tf"),
    stepsAside: settings.usesOpenTofu,
    command: words("terraform fmt -no-color"),
    saysExcluded: UNKNOWN_HCL_ENDING,
  },
];
