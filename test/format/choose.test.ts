import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chooseFormatter } from "../../lib/format/choose.ts";
import { editedFile } from "../../lib/format/edited-file.ts";
import { FORMATTERS } from "../../lib/format/formatters.ts";
import { GIT_EXCLUDE, isIgnored } from "../../lib/format/ignored.ts";
import { rubocopWouldDownload } from "../../lib/format/tools/ruby.ts";
import { rustEdition } from "../../lib/format/tools/rust.ts";
import { projectWith } from "./support.ts";

function fileIn(files, path, content = "") {
  const machine = projectWith({ ...files, [path]: content }, { git: false });
  return editedFile(path, machine.project);
}

const chosen = async (file) => (await chooseFormatter(file, FORMATTERS))?.formatter.name;

const prettier = { ".prettierrc": "" };
const usesPrettier = { "package.json": { devDependencies: { prettier: "3" } } };
const lintOnlyBiome = { "biome.jsonc": '// lint\n{ "formatter": { "enabled": false, }, }' };

test.each([
  [undefined, "a.ts", {}],
  [undefined, "a.ts", { "package.json": { description: "prettier", scripts: { prettier: "true" } } }],
  [undefined, "a.py", prettier],
  [undefined, "a.ts", { ".prettierrc.bak": "" }],
  ["prettier", "src/deep/a.ts", prettier],
  ["prettier", "README.MD", { "prettier.config.mjs": "" }],
  ["prettier", "a.ts", { "package.json": '\uFEFF{\r\n"prettier": {}\r\n}' }],
  ["prettier", "a.ts", usesPrettier],
  ["prettier", "a.scss", usesPrettier],
  ...["a.yaml", "a.html", "a.md", "a.vue"].map((path) => [undefined, path, usesPrettier]),
  [undefined, "a.toml", { "package.json": { devDependencies: { oxfmt: "1" } } }],
  ["prettier", "app/a.md", { ...prettier, "app/package.json": usesPrettier["package.json"] }],
  ["biome", "a.ts", { ...usesPrettier, "biome.json": {} }],
  ["biome", "a.ts", { ...prettier, "biome.json": {} }],
  ["prettier", "a.md", { ...prettier, "biome.json": {} }],
  ["prettier", "a.vue", { ...prettier, "biome.json": {} }],
  ["prettier", "a.ts", { ...usesPrettier, ...lintOnlyBiome }],
  [undefined, "a.ts", lintOnlyBiome],
  ["prettier", "a.css", { ...prettier, "biome.json": { css: { formatter: { enabled: false } } } }],
  ["biome", "a.ts", { "biome.json": { formatter: { enabled: false }, javascript: { formatter: { enabled: true } } } }],
  ["prettier", "a.ts", { ...prettier, "dprint.json": { plugins: ["markdown-0.17.wasm"] } }],
  ["dprint", "a.md", { ...prettier, "dprint.json": { plugins: ["markdown-0.17.wasm"] } }],
  ["deno", "a.md", { "deno.json": {} }],
  [undefined, "a.md", { "deno.json": {}, "biome.json": {} }],
  ["prettier", "a.ts", { "deno.json": {}, ...prettier }],
  ["deno", "a.ts", { "deno.jsonc": { fmt: {} }, ...usesPrettier }],
  ["biome", "packages/new/src/a.ts", { ...prettier, "packages/new/biome.json": {} }],
  ["prettier", "packages/old/a.ts", { ...prettier, "packages/new/biome.json": {}, "packages/old/package.json": {} }],
  ["deno", "functions/a.ts", { ...prettier, "functions/deno.json": {} }],
  [undefined, "other/a.ts", { ...prettier, "other/.git/HEAD": "" }],
  [undefined, "a.py", { "pyproject.toml": '# [tool.ruff]\n[tool.isort]\nprofile = "black"\n' }],
  ["ruff", "a.py", { "pyproject.toml": "\uFEFF[ tool.ruff.lint ]\r\nselect = []\r\n" }],
  ["ruff", "a.py", { "pyproject.toml": "[tool]\nruff.line-length = 80\n" }],
  ["black", "a.py", { "pyproject.toml": "[tool.ruff]\n[tool.black]\n" }],
  ["black", "a.py", { "pyproject.toml": '[dependency-groups]\ndev = ["black>=24"]\n[tool.ruff]\n' }],
  ["black", "a.py", { "ruff.toml": "", ".pre-commit-config.yaml": "  hooks:\n    - id: black\n" }],
  ["ruff", "a.py", { "pyproject.toml": "[tool.black]\n[tool.ruff.format]\n" }],
  [undefined, "a.py", { "pyproject.toml": "[tool.ruff]\n[tool.yapf]\n" }],
  [undefined, "a.sh", { ".editorconfig": "[*]\nindent_size = 2\n" }],
  ["shfmt", "a.sh", { ".editorconfig": "[*.{sh,py}]\r\nindent_size = 2\r\n" }],
  ["shfmt", "a.bash", { ".editorconfig": "[*]\nswitch_case_indent = true\n" }],
  [undefined, "a.sh", { ".editorconfig": "[*.sh]\nend_of_line = lf\n[*.py]\nindent_size = 4\n" }],
  ["oxfmt", "a.ts", { "oxfmt.config.mts": "" }],
  ["prettier", "a.ts", { "package.yaml": "name: a\nprettier:\n  semi: false\n" }],
  [undefined, "a.ts", { "package.yaml": "devDependencies:\n  prettier-bytes: 1\n" }],
  [
    "prettier",
    "p/a.ts",
    { ...prettier, ...lintOnlyBiome, "p/package.json": { devDependencies: { "@biomejs/biome": "2" } } },
  ],
  ["tofu", "modules/net/main.tf", { ".opentofu-version": "" }],
  ["terraform", "modules/net/main.tf", {}],
  ["tofu", "a.tofutest.hcl", { ".opentofu-version": "" }],
  ["terraform", "a.tfmock.hcl", { "main.tf": "" }],
  ["terraform", "a.tfquery.hcl", { "main.tf": "" }],
  ["rubocop", "Gemfile", { ".rubocop.yml": "" }],
  [undefined, "a.c", { Makefile: "" }],
  [undefined, "a.go", {}],
  [undefined, "go", { "go.mod": "" }],
  ["tofu", "a.tf", { ".terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/null" {}' }],
])("%s formats %s given %j", async (name, path, files) => {
  expect(await chosen(fileIn(files, path))).toBe(name);
});

test("a script without an extension goes by its shebang", async () => {
  const files = { ".editorconfig": "[[shell]]\n" };
  expect(await chosen(fileIn(files, "run", "#!/usr/bin/env bash\n"))).toBe("shfmt");
  expect(await chosen(fileIn(files, "run", "#!/usr/bin/env fish\n"))).toBeUndefined();
});

test("a package.json that was just broken is still its own evidence", async () => {
  expect(await chosen(fileIn({}, "package.json", '{ "prettier": {} "name": }'))).toBe("prettier");
});

test("broken TOML is named with its line", async () => {
  const file = fileIn({ "pyproject.toml": "[tool.ruff]\nx =\n" }, "a.py");
  await expect(chosen(file)).rejects.toThrow(/pyproject\.toml line 2: Invalid TOML/);
});

test("a symlink counts where its target lies", async () => {
  const machine = projectWith({ ...prettier, "new/biome.json": {}, "new/a.ts": "" }, { git: false });
  symlinkSync("new/a.ts", join(machine.project, "link.ts"));
  const file = editedFile("link.ts", machine.project);
  expect(await chosen(file)).toBe("biome");
});

test.each([
  [true, { ".prettierignore": "\uFEFFapp/gen/\r\n" }],
  [true, { "app/.prettierignore": "# made\n\n/gen\n" }],
  [true, { ".prettierignore": "**/g[a-e]n/?.t\\s  \n" }],
  [true, { ".prettierignore": "dist\r*\r" }],
  [true, { ".prettierignore": "gen/\n", "app/gen/.prettierignore": "!a.ts\n" }],
  [false, { ".prettierignore": "/gen\nGEN\n" }],
  [false, { ".prettierignore": "*.ts\n", "app/.prettierignore": "!a.ts\n" }],
])("ignored is %s given %j", async (ignored, files) => {
  expect(await isIgnored(fileIn(files, "app/gen/a.ts"), [".prettierignore"])).toBe(ignored);
});

test.each([
  [true, {}],
  [false, { ".gitignore": "!a.ts\n" }],
])("git's own exclude file gives %s beside %j", async (ignored, files) => {
  const file = fileIn({ ".git/HEAD": "", ".git/info/exclude": "*.ts\n", ...files }, "app/a.ts");
  expect(await isIgnored(file, [".gitignore", GIT_EXCLUDE])).toBe(ignored);
  expect(await isIgnored(file, [".gitignore"])).toBe(false);
});

test("the user's global ignore file counts for a tool that reads git's", async () => {
  const files = { ".git/HEAD": "", ".git/config": '[core]\n\texcludesFile = "my list" # Mine\n', "my list": "a.ts\n" };
  const verdicts = ["a.ts", "b.ts"].map((name) => isIgnored(fileIn(files, name), [".gitignore", GIT_EXCLUDE]));
  expect(await Promise.all(verdicts)).toEqual([true, false]);
});

const REMOTE = "inherit_from: https://a.invalid/b\n";

test.each([
  [true, { ".rubocop.yml": "inherit_from:\r\n\r\n# Ours\r\n- 'conf/a.yml'\r\n", "conf/a.yml": REMOTE }],
  [true, { ".rubocop.yml": "inherit_from: [c/a.yml]", "c/a.yml": "inherit_from: ../b.yml", "b.yml": REMOTE }],
  [true, { ".config/rubocop/config.yml": REMOTE }],
  [false, { ".rubocop.yml": "inherit_from: .rubocop.yml # https://a.invalid\n" }],
  [false, { ".rubocop.yml": "inherit_from: a.yml\nMy/Cop:\n  References:\n    - https://a.invalid/b\n" }],
])("RuboCop would download: %s given %j", (downloads, files) => {
  expect(rubocopWouldDownload(fileIn(files, "a.rb"))).toBe(downloads);
});

const workspace = { "Cargo.toml": '[workspace.package]\nedition = "2024"\n' };

test.each([
  ["2018", { ...workspace, "a/Cargo.toml": "[package]\r\nedition = '2018' # old\r\n" }],
  ["2024", { ...workspace, "a/Cargo.toml": "[package]\nedition.workspace = true\n" }],
  ["2024", { ...workspace, "a/Cargo.toml": "[package]\nedition = { workspace = true }\n" }],
  [
    "2024",
    {
      "w/Cargo.toml": workspace["Cargo.toml"],
      "a/Cargo.toml": '[package]\nworkspace = "../w"\nedition.workspace = true',
    },
  ],
  [undefined, { ...workspace, "a/Cargo.toml": '[package]\nname = "a"\n' }],
])("the edition is %s given %j", async (edition, files) => {
  expect((await rustEdition(fileIn(files, "a/src/lib.rs")))[1]).toBe(edition);
});
