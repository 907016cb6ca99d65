// A project that only hints at a formatter may keep its code in another style, and a linter may insist on that.
import { expect, test } from "vitest";
import { edit, projectWith, provide, stamping } from "./support.ts";

const DEPENDENCY = { "package.json": { devDependencies: { prettier: "3" } } };
const OWN_STYLE = "import { a } from './a.js'\n";
const PRETTIERS = 'import { a } from "./a.js";\n';

async function newFileBeside(files, options) {
  const machine = projectWith({ ...DEPENDENCY, ...files }, options);
  provide(machine, "node", "prettier");
  if (options?.git !== false) machine.commit("Add the code");
  await edit(machine, "src/new/b.js", OWN_STYLE);
  return machine.read("src/new/b.js");
}

test.each([
  ["there are none", {}, PRETTIERS],
  ["they are formatted", { "src/a.js": PRETTIERS, "lib/c.js": PRETTIERS }, PRETTIERS],
  ["one of three is not", { "src/a.js": PRETTIERS, "src/c.js": PRETTIERS, "d.js": OWN_STYLE }, PRETTIERS],
  [
    "only ignored ones are not",
    { ".prettierignore": "old\n", "old/a.js": OWN_STYLE, "fixtures/a.js": OWN_STYLE },
    PRETTIERS,
  ],
  ["there is a config", { ".prettierrc": "{}", "src/a.js": OWN_STYLE }, PRETTIERS],
  ["they have another style", { "src/a.js": OWN_STYLE, "lib/c.js": OWN_STYLE, "d.js": "" }, OWN_STYLE],
])("the files around a new one decide whether a dependency counts: %s", async (_case, files, expected) => {
  expect(await newFileBeside(files)).toBe(expected);
});

test("a folder in another style does not decide for the rest", async () => {
  const inFolder = (folder, text) => ["a", "b", "c"].map((name) => [`${folder}/${name}.js`, text]);
  const files = Object.fromEntries([
    ...inFolder("src", 'a("b");\n'.repeat(50)),
    ...inFolder("scripts", "a('b')\n".repeat(99)),
  ]);
  const machine = projectWith({ ...DEPENDENCY, ...files });
  provide(machine, "node", "prettier");
  machine.commit("Add the code");
  for (const path of ["scripts/new.js", "src/new.js"]) await edit(machine, path, OWN_STYLE);
  expect([machine.read("scripts/new.js"), machine.read("src/new.js")]).toEqual([OWN_STYLE, PRETTIERS]);
});

test("they also decide in a folder with no git", async () => {
  expect(await newFileBeside({ "src/a.js": OWN_STYLE }, { git: false })).toBe(OWN_STYLE);
  expect(await newFileBeside({ "src/a.js": PRETTIERS }, { git: false })).toBe(PRETTIERS);
});

test.each([
  [".eslintrc.json", '{ "rules": { "prettier/prettier": ["error", { "semi": false }] } }', OWN_STYLE],
  ["eslint.config.mjs", "export default [{ rules: { 'prettier/prettier': [\r\n2, options] } }]", OWN_STYLE],
  ["eslint.config.cts", "export = [{ rules: { 'prettier/prettier': ['warn', options] } }]", OWN_STYLE],
  [".eslintrc.yml", "rules:\n  prettier/prettier:\n    - error\n    - semi: false\n", OWN_STYLE],
  [".eslintrc.json", '{ "rules": { "prettier/prettier": ["error"], "eqeqeq": ["error", "smart"] } }', PRETTIERS],
])("Prettier's options in %s outweigh a dependency: %j", async (name, text, expected) => {
  expect(await newFileBeside({ [name]: text })).toBe(expected);
});

test.each([
  [{}, true],
  [{ ".flake8": "" }, false],
  [{ "setup.cfg": "\uFEFF[flake8]\r\nmax-complexity = 9\r\n" }, false],
  [{ ".flake8": "", "ruff.toml": "[format]\n" }, true],
])("beside %j, do Ruff's lint settings call for its formatter? %s", async (files, isFormatted) => {
  const machine = projectWith({
    "pyproject.toml": "[tool.ruff.lint]\n",
    ".venv/bin/ruff": stamping("# ruff"),
    ...files,
  });
  await edit(machine, "a.py", "a = 1\n");
  expect(machine.read("a.py").includes("# ruff")).toBe(isFormatted);
});
