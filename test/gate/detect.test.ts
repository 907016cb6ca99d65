import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { detectTestCommand } from "../../lib/gate/detect.ts";
import { freshMachine } from "../support/fresh.ts";

const scripts = (test, more = {}) => ({ "package.json": { scripts: { test }, ...more } });

test.each([
  ["npm test", scripts("vitest")],
  ["npm test", { "package.json": '\uFEFF{\r\n"scripts": {"test": "jest",},\r\n}' }],
  ["CI=true npm test", scripts("react-scripts test")],
  ["pnpm test", { ...scripts("vitest"), "pnpm-lock.yaml": "" }],
  ["yarn test", { ...scripts("jest", { packageManager: "yarn@4.1.0" }), "package-lock.json": "" }],
  ["bun run test", { ...scripts("vitest"), "bun.lock": "" }],
  ["bun test", { "bun.lock": "", "src/a.test.ts": "" }],
  ["deno task test", { "deno.jsonc": '// Tasks\n{ "tasks": { "test": "deno test -A" } }' }],
  ["deno test", { "deno.json": {} }],
  ["cargo test", { "Cargo.toml": "[package]" }],
  ["cargo test --workspace", { "Cargo.toml": "[package]\r\n[workspace]\r\n" }],
  ["go test ./...", { "go.mod": "", Makefile: "test := 1\ntest-all:\n.PHONY: test\n" }],
  ["pytest", { "tests/test_a.py": "" }],
  ["uv run pytest", { "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }],
  ["make test", { "go.mod": "", Makefile: "all:\r\nlint test: all\r\n" }],
  ["just test", { justfile: "test *args:\n  cargo test {{args}}", "Cargo.toml": "" }],
  [undefined, { justfile: "test name:\n  run {{name}}" }],
  [undefined, scripts('echo "Error: no test specified" && exit 1')],
  [undefined, { "package.json": "{", "pyproject.toml": "[project]" }],
])("%s is detected in %j", (command, files) => {
  const machine = freshMachine({ git: false });
  for (const [name, content] of Object.entries(files)) machine.write(name, content);
  expect(detectTestCommand(machine.project)).toBe(command);
});

test("a package of a workspace uses the workspace's package manager", () => {
  const machine = freshMachine();
  machine.write("pnpm-lock.yaml", "");
  machine.write("packages/api/package.json", { scripts: { test: "vitest" } });
  expect(detectTestCommand(join(machine.project, "packages/api"))).toBe("pnpm test");
});

test("a project install writes the command, keeps the file's layout, says so, and needs no trust", async () => {
  const machine = freshMachine();
  machine.write("package.json", { scripts: { test: "echo broken; exit 1" }, packageManager: "bun@1.5.0" });
  const rest = '\r\n\t// Ours\r\n\t"context": { "env": ["STAGE"] }\r\n}\r\n';
  machine.write(".claude/baton.json", `\uFEFF{${rest}`);
  expect((await machine.install("project")).stdout).toContain("will run `bun run test`");
  expect(machine.read(".claude/baton.json")).toBe(
    `\uFEFF{${rest.replace("] }", '] },\r\n\t"gate": { "command": "bun run test" }')}`,
  );
  expect((await machine.hook("stop", {})).answer.reason).toContain("broken");
});

test("an install keeps the project's own choice, and writes no file where it finds no tests", async () => {
  const machine = freshMachine();
  expect((await machine.baton(["install", "--project"])).stdout).toContain("Found no test command");
  expect(existsSync(join(machine.project, ".claude/baton.json"))).toBe(false);
  machine.write("go.mod", "");
  machine.write(".claude/baton.json", '{"gate":{"command":""}}');
  await machine.baton(["install", "--project"]);
  expect(machine.read(".claude/baton.json")).toBe('{"gate":{"command":""}}');
});
