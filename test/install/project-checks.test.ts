// A project's own checks, as they ship, before and after `baton install --project`.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addToolLines, removeToolLines } from "../../lib/install/project-tools.ts";
import { freshMachine } from "../support/fresh.ts";
import { binaryOf, OTHER_TOOLS, TOOLS } from "../support/machine.ts";
import { baton, install, snapshot } from "./support.ts";

const node = binaryOf("node");
const tool = (path, ...args) => [node, join(OTHER_TOOLS, path), ...args];
const own = (name, ...args) => [join(TOOLS, name), ...args];
const eslintConfig = (presets, more = "") => `import js from "@eslint/js";
import ts from "typescript-eslint";
export default [{ ignores: ["eslint.config.mjs"] }, js.configs.recommended, ...ts.configs.${presets}, ${more}];\n`;
const typed = (options) => eslintConfig("strictTypeChecked", `{ languageOptions: { parserOptions: ${options} } }`);

const eslint = (name, config) => ({
  files: { "eslint.config.mjs": config },
  check: tool(`${name}/bin/eslint.js`, "--max-warnings=0", "."),
});
const prettier = (options) => ({
  files: options ? { ".prettierrc": options } : {},
  fix: own("prettier", "--write", "."),
  check: own("prettier", "--check", "."),
});
const biome = (config) => ({
  files: config ? { "biome.json": config } : {},
  fix: own("biome", "check", "--write", "."),
  check: own("biome", "ci", "--error-on-warnings", "."),
});
const deno = (fmt) => ({
  files: { "deno.json": { fmt } },
  fix: own("deno", "fmt"),
  check: own("deno", "fmt", "--check"),
});

const CHECKS = {
  // Parsing all bundles takes seconds, so only one release does. A mod's bundle has the same comments.
  "ESLint 9": eslint("eslint-9", eslintConfig("recommended", '{ ignores: ["**/bundles/"] }')),
  "ESLint 10": eslint("eslint", eslintConfig("recommended")),
  "ESLint with types": eslint("eslint-9", typed("{ projectService: true }")),
  "ESLint with a named tsconfig.json": eslint("eslint-9", typed('{ project: "./tsconfig.json" }')),
  "ESLint with noInlineConfig": eslint(
    "eslint-9",
    eslintConfig("recommended", "{ linterOptions: { noInlineConfig: true } }"),
  ),
  "ESLint with a preset of the team's": {
    ...eslint("eslint"),
    files: {
      "eslint.config.mjs": 'import preset from "./preset.mjs";\nexport default [...preset];\n',
      "preset.mjs": "export default [{ linterOptions: { noInlineConfig: true } }];\n",
    },
  },
  markdownlint: { check: tool("markdownlint-cli2/markdownlint-cli2-bin.mjs", "**/*.md", "#node_modules") },
  Prettier: prettier(),
  "Prettier with tabs": prettier({
    useTabs: true,
    semi: false,
    singleQuote: true,
    proseWrap: "always",
    bracketSpacing: false,
  }),
  "Prettier with a named config": {
    files: {
      "style.json": { useTabs: true },
      "package.json": { scripts: { check: "prettier --config style.json --check ." } },
    },
    fix: own("prettier", "--config", "style.json", "--write", "."),
    check: own("prettier", "--config", "style.json", "--check", "."),
  },
  "Prettier with CRLF": prettier({ tabWidth: 4, printWidth: 200, endOfLine: "crlf", proseWrap: "never" }),
  "Biome with no config": biome(),
  Biome: biome({
    formatter: { indentStyle: "space", indentWidth: 4 },
    vcs: { enabled: true, clientKind: "git", useIgnoreFile: true },
  }),
  oxlint: { check: tool("oxlint/bin/oxlint", "--deny-warnings", "-D", "suspicious") },
  "deno lint": { files: { "deno.json": {} }, check: own("deno", "lint") },
  "deno fmt": deno({}),
  "deno fmt with tabs": deno({ useTabs: true, semiColons: false }),
  tsc: {
    files: { "tsconfig.json": { compilerOptions: { strict: true, noEmit: true }, include: ["src", ".claude/**/*"] } },
    check: own("tsc"),
  },
};

function projectWith(files) {
  const machine = freshMachine();
  symlinkSync(OTHER_TOOLS, join(machine.project, "node_modules"));
  const all = {
    ".gitignore": "node_modules\n",
    "package.json": { name: "shop", type: "module", scripts: { test: "node --test" } },
    "tsconfig.json": { compilerOptions: { strict: true }, include: ["src"] },
    "src/index.ts": "export const price = 1;\n",
    ...files,
  };
  for (const [path, content] of Object.entries(all)) machine.write(path, content);
  return machine;
}

test.each(Object.entries(CHECKS))("%s stays green", async (_name, { files, fix, check }) => {
  const machine = projectWith(files);
  if (fix) await machine.run(fix);
  const before = snapshot(machine, machine.project);
  await install(machine, "--project", "--autopilot");
  const { code, stdout, stderr } = await machine.run(check, { env: { DENO_NO_UPDATE_CHECK: "1" } });
  expect(code === 0 ? "green" : (stdout + stderr).slice(0, 3000)).toBe("green");

  await baton(machine, ["uninstall", "--project", "--purge"]);
  const contents = (files) => Object.entries(files).map(([path, [, text]]) => [path, text]);
  expect(Object.fromEntries(contents(snapshot(machine, machine.project)))).toEqual(
    Object.fromEntries(contents(before)),
  );
});

test("a project install adds at most 40 files, whose code shows as generated", async () => {
  const machine = projectWith({ ".gitignore": "node_modules\nlib/\nbundles/\n" });
  machine.commit("Shop");
  await install(machine, "--project");
  const added = machine.git("ls-files", "--others", "--exclude-standard").split("\n");
  expect(added.length).toBe(machine.files(join(machine.project, ".claude")).length);
  expect(added.length).toBeLessThanOrEqual(40);
  const bundles = added.filter((path) => path.includes("/bundles/"));
  expect(bundles.length).toBeGreaterThan(1);
  for (const path of bundles) expect(machine.git("check-attr", "linguist-generated", path)).toMatch(/: set$/);
});

test.each([{ useTabs: true }, { tabWidth: 4 }])("a personal config passes Prettier with %j", async (style) => {
  const machine = projectWith({ ".prettierrc": style });
  await machine.installShared();
  const prettier = (mode) => machine.run([node, ...own("prettier", mode, ".")]);
  await prettier("--write");
  for (const setting of [
    ["gate.command", `npm test -- ${"--a-long-option ".repeat(5)}`],
    ["guard.protectedPaths", '["a", "b"]'],
    ["guard.secretPaths", JSON.stringify(["c".repeat(40), "d".repeat(40)])],
  ]) {
    expect((await machine.baton(["config", "set", ...setting])).code).toBe(0);
  }
  expect(await prettier("--check")).toMatchObject({ code: 0 });
  machine.write(".claude/baton.local.json", '{\n  "gate": {}\n}\n');
  expect(await prettier("--check")).toMatchObject({ code: 1 });
});

test("Biome still checks the project's own files in .claude, in the project's style", async () => {
  const machine = projectWith({ "biome.json": { javascript: { formatter: { quoteStyle: "single" } } } });
  await install(machine, "--project");
  const mine = machine.write(".claude/hooks/mine.ts", 'export const a = "b";\n');
  await machine.run(own("biome", "format", "--write", "."));
  expect(machine.read(mine)).toBe("export const a = 'b';\n");
});

test("the installer says when git ignores the copy", async () => {
  expect(await install(freshMachine(), "--project")).not.toContain("ignores");
  const machine = projectWith({ ".gitignore": "node_modules\n.claude/\n" });
  expect(await install(machine, "--project")).toMatch(/Git ignores .*\.gitignore line 2/);
  machine.write(".gitignore", "node_modules\n*.js\n");
  expect(await install(machine, "--project")).toMatch(/Git ignores \S+register\.js/);
});

test.each([
  ["export default [\n  a,\n];", 'export default [\n  { ignores: ["**/.claude/*/baton*/"] },\n  a,\n];'],
  [
    "import {x} from 'x';\r\nexport default defineConfig([\r\n\ta,\r\n]);",
    "import {x} from 'x';\r\nexport default defineConfig([\r\n\t{ignores: ['**/.claude/*/baton*/']},\r\n\ta,\r\n]);",
  ],
  ["export default ts.config(a, b);", undefined],
  ["const all = [a];\nexport default all;", undefined],
])("a typed ESLint config gets its line only where that is safe: %j", (text, edited) => {
  const typed = "\n// projectService\n";
  const machine = projectWith({
    "eslint.config.js": text + typed,
    "package.json": { devDependencies: { prettier: "3" } },
  });
  const { changes, advice } = addToolLines(machine.project);
  expect(changes.map(({ after }) => after)).toEqual(edited ? [edited + typed] : []);
  expect(advice).toEqual(edited ? [] : [expect.stringContaining('add { ignores: ["**/.claude/*/baton*/"] }')]);
  machine.write("eslint.config.js", (edited ?? text) + typed);
  expect(addToolLines(machine.project).changes).toEqual([]);
  expect(removeToolLines(machine.project).map(({ after }) => after)).toEqual(edited ? [text + typed] : []);
});

test.each([
  ["its own quotes", "export default [\n  { rules: { eqeqeq: 'error' } },\n];", {}],
  ["those of Prettier's config", '// Don"t\nexport default [\n  a,\n];', { ".prettierrc": { singleQuote: true } }],
])("an ESLint config's line has %s", (_which, text, files) => {
  const machine = projectWith({ "eslint.config.js": `${text}\n// projectService\n`, ...files });
  expect(addToolLines(machine.project).changes[0].after).toContain("['**/.claude/*/baton*/']");
});

test("an ESLint line that leaves out worktrees is widened", () => {
  const config = (pattern) => `export default [\n  { ignores: ["${pattern}"] },\n];\n// projectService\n`;
  const machine = projectWith({ "eslint.config.js": config(".claude/*/baton*/") });
  expect(addToolLines(machine.project).changes.map(({ after }) => after)).toEqual([config("**/.claude/*/baton*/")]);
});

test.each([
  ["package.json", '{\n  "scripts": { "lint": "knip" }\n}\n', /"knip": \{\n {4}"ignore": "\.claude/],
  ["knip.json", "{}\n", /^\{\n {2}"ignore": "\.claude/],
  ["knip.json", '\uFEFF{\r\n\t"ignore": ["a"]\r\n}', /\["a", ?"\.claude/],
  ["knip.jsonc", '{\n  // Ours\n  "entry": ["a"],\n}\n', /\["a"\],\n {2}"ignore": "\.claude/],
  ["knip.json", '{ "ignore": "a" }', undefined],
  ["knip.ts", "export default {};", undefined],
])("Knip's %s %j gets its line where that is safe", (name, text, added) => {
  const machine = projectWith({ [name]: text });
  const { changes, advice } = addToolLines(machine.project);
  expect(changes.map(({ after }) => after)).toEqual(added ? [expect.stringMatching(added)] : []);
  expect(advice).toEqual(added ? [] : [expect.stringContaining("To keep Knip out")]);
  machine.write(name, changes[0]?.after ?? text);
  expect(addToolLines(machine.project).changes).toEqual([]);
  expect(removeToolLines(machine.project).map(({ after }) => after)).toEqual(added ? [text] : []);
});
