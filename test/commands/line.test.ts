import { join } from "node:path";
import { expect, test } from "vitest";
import { filesWritten, isHarmless, pathsDestroyed, simpleCommands } from "../../lib/commands/line.ts";
import { freshMachine } from "../support/fresh.ts";

const APP = "/work/app";

test.each([
  ["cd api && timeout 60 uv run pytest -q", ["cd api", "pytest -q"]],
  ["CI=1 npx vitest run 2>&1 | tail -5", ["vitest run (pipe)", "tail -5"]],
  ["set -o pipefail; make test | tail", ["set -o pipefail (;)", "make test", "tail"]],
  ["bash -c 'go vet; go test'", ["go vet (;)", "go test"]],
  ["pnpm test || true", ["pnpm test (||)", "true (||)"]],
  ["bun run test & wait", ["bun run test (&)", "wait"]],
  [
    "if cargo test; then echo $(./version); fi",
    ["cargo test (condition)", "version (substitution)", "echo … (condition)"],
  ],
])("the simple commands of %s", (line, wanted) => {
  const shown = simpleCommands(line, APP).map(
    ({ argv, hiddenBy }) => argv.join(" ") + (hiddenBy ? ` (${hiddenBy})` : ""),
  );
  expect(shown).toEqual(wanted);
});

test("the files that a line writes and destroys", () => {
  const machine = freshMachine({ git: false });
  machine.write("src/a.ts", "x");
  const line = "sed -i s/a/b/ src/*.ts; cat in.md | tee out.md >/dev/null; npm run build; rm -r old/; echo x >> log";
  const inProject = (...names) => names.map((name) => join(machine.project, name));
  expect(filesWritten(line, machine.project)).toEqual(inProject("src/a.ts", "out.md", "log"));
  expect(pathsDestroyed(line, machine.project)).toEqual(inProject("out.md", "old"));
});

test("only a line of known readers is harmless", () => {
  const harmless = ["git log -3 | head", "grep -rn x . 2>/dev/null", "find . -name '*.ts' | xargs wc -l"];
  const others = [
    "frobnicate",
    "./cat a",
    "cat a > b",
    "pnpm test",
    "find . -delete",
    "sort -o a a",
    "$CMD",
    "( ".repeat(99),
  ];
  expect([...harmless, ...others].filter((line) => isHarmless(line, APP))).toEqual(harmless);
});
