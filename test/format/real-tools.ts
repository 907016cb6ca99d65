// One case for each row of the table. `ugly` must become `pretty`, and holds an unused import where the language
// has imports. `added` is a line for the end, before and after formatting.
// `excluding` are the files with which a project excludes the folder `gen`.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { dirname } from "../../lib/deps/path.ts";

/** dprint's TypeScript plugin, from the npm package that lies beside dprint's own. */
export function dprintPlugin() {
  const program = Bun.which("dprint");
  const plugin = program && join(dirname(realpathSync(program)), "../@dprint/typescript/plugin.wasm");
  return plugin && existsSync(plugin) ? plugin : undefined;
}

const GIT_EXCLUDES = { ".git/info/exclude": "gen/\n" };
const SYMBOLS = '"ș ✔ 日本"';
const script = {
  added: [`let  b=${SYMBOLS}\n`, `let b = ${SYMBOLS};\n`],
  extension: ".ts",
  ugly: 'import {unused} from "x"\nlet  a=1\n',
  pretty: 'import { unused } from "x";\nlet a = 1;\n',
  broken: "x = = (1\n",
};
const assignment = [`b  =  ${SYMBOLS}\n`, `b = ${SYMBOLS}\n`];
const python = {
  added: assignment,
  extension: ".py",
  ugly: "import os\nx=1\n",
  pretty: "import os\n\nx = 1\n",
  broken: "x = = (1\n",
};
const hcl = {
  added: assignment,
  extension: ".tf",
  ugly: "locals {\na=1\n}\n",
  pretty: "locals {\n  a = 1\n}\n",
  broken: "x = = (1\n",
};

export const REAL_TOOLS = {
  dprint: {
    ...script,
    files: { "dprint.json": { plugins: [dprintPlugin()] } },
    excluding: [
      { "dprint.json": { plugins: [dprintPlugin()], excludes: ["gen"] } },
      { ".gitignore": "gen\n" },
      GIT_EXCLUDES,
    ],
  },
  biome: {
    ...script,
    files: { "biome.json": {} },
    excluding: [
      { "biome.json": { files: { includes: ["**", "!gen"] } } },
      { "biome.json": { vcs: { enabled: true, clientKind: "git", useIgnoreFile: true } }, ".gitignore": "gen\n" },
    ],
  },
  oxfmt: {
    ...script,
    files: { ".oxfmtrc.json": {} },
    excluding: [{ ".oxfmtrc.json": { ignorePatterns: ["gen"] } }, { ".prettierignore": "gen\n" }, GIT_EXCLUDES],
  },
  prettier: { ...script, files: { ".prettierrc": "{}" }, excluding: [{ ".prettierignore": "gen\n" }] },
  deno: { ...script, files: { "deno.json": {} }, excluding: [{ "deno.json": { fmt: { exclude: ["gen"] } } }] },
  ruff: {
    ...python,
    files: { "ruff.toml": "fix = true\n" },
    excluding: [{ "ruff.toml": 'extend-exclude = ["gen"]\n' }, { ".gitignore": "gen/\n" }, GIT_EXCLUDES],
  },
  black: {
    ...python,
    files: { "pyproject.toml": "[tool.black]\nextend-exclude = '(?x) other | another'\n" },
    excluding: [
      {
        "pyproject.toml": "[tool.black]\nexclude = 'a b'\nextend-exclude = '''\n/(\n  gen # made\n  | other\n)/\n'''\n",
      },
      { "pyproject.toml": "[tool.black]\nforce-exclude = '^/gen/'\nexclude = 'other'\n" },
      { ".gitignore": "gen/\n" },
    ],
  },
  gofmt: {
    extension: ".go",
    added: [`\nvar  b=${SYMBOLS}\n`, `\nvar b = ${SYMBOLS}\n`],
    probe: ["-h"],
    files: { "go.mod": "module a\n" },
    ugly: 'package a\nimport "os"\n',
    pretty: 'package a\n\nimport "os"\n',
    broken: "package a\nfunc (\n",
  },
  rustfmt: {
    extension: ".rs",
    added: [`const  B:&str=${SYMBOLS};\n`, `const B: &str = ${SYMBOLS};\n`],
    files: { "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n' },
    ugly: "use std::fs;\nasync fn  a(){}\n",
    pretty: "use std::fs;\nasync fn a() {}\n",
    broken: "fn a( {\n",
    excluding: [{ "rustfmt.toml": 'ignore = ["gen"]\n' }],
  },
  shfmt: {
    extension: ".sh",
    added: [`echo   ${SYMBOLS}\n`, `echo ${SYMBOLS}\n`],
    files: { ".editorconfig": "[*.sh]\nindent_style = space\nindent_size = 2\n" },
    ugly: "#!/bin/sh\nif true;then\necho   a\nfi\n",
    pretty: "#!/bin/sh\nif true; then\n  echo a\nfi\n",
    broken: "#!/bin/sh\nif true; then\n",
    excluding: [{ ".editorconfig": "[*.sh]\nindent_size = 2\n[gen/**]\nignore = true\n" }],
  },
  "clang-format": {
    extension: ".c",
    added: [`char  b[]=${SYMBOLS};\n`, `char b[] = ${SYMBOLS};\n`],
    files: { ".clang-format": "BasedOnStyle: LLVM\n" },
    ugly: "#include <stdio.h>\nint  a=1;\n",
    pretty: "#include <stdio.h>\nint a = 1;\n",
    excluding: [{ ".clang-format-ignore": "gen/*\n" }],
  },
  stylua: {
    extension: ".lua",
    added: assignment,
    files: { "stylua.toml": "" },
    ugly: "local  a=1\n",
    pretty: "local a = 1\n",
    broken: "x = = (1\n",
    excluding: [{ ".styluaignore": "gen/\n" }, { ".gitignore": "gen/\n" }, { ".ignore": "gen/\n" }, GIT_EXCLUDES],
  },
  rubocop: {
    extension: ".rb",
    added: assignment,
    files: { ".rubocop.yml": "Layout/LineLength:\n  Max: 10\n" },
    // The quotes, the unused variable and the long line are offences that must stay.
    ugly: 'unused="double quotes"\n',
    pretty: 'unused = "double quotes"\n',
    broken: "def a(\n",
    excluding: [{ ".rubocop.yml": "AllCops:\n  Exclude:\n    - 'gen/**/*'\n" }],
  },
  mix: {
    extension: ".ex",
    added: assignment,
    files: { ".formatter.exs": "[]\n" },
    ugly: "import  Enum\na=1\n",
    pretty: "import Enum\na = 1\n",
    broken: "x = = (1\n",
    excluding: [{ ".formatter.exs": '[\n  excludes: ["gen/**/*.{ex,exs}"]\n]\n' }],
  },
  zig: {
    extension: ".zig",
    added: [`const  b=${SYMBOLS};\n`, `const b = ${SYMBOLS};\n`],
    probe: ["version"],
    files: { "build.zig": "" },
    ugly: 'const  std=@import("std");\n',
    pretty: 'const std = @import("std");\n',
    broken: "x = = (1\n",
  },
  dart: {
    extension: ".dart",
    added: [`var  b=${SYMBOLS};\n`, `var b = ${SYMBOLS};\n`],
    files: { "pubspec.yaml": "name: a\n" },
    ugly: "import 'dart:io';\nvar  a=1;\n",
    pretty: "import 'dart:io';\n\nvar a = 1;\n",
    broken: "x = = (1\n",
  },
  tofu: { ...hcl, files: { ".opentofu-version": "1.11.5\n" } },
  terraform: { ...hcl, files: { ".terraform.lock.hcl": "" } },
};
