import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";

test.each([
  [1, 'describe.skip("group", () => test("needs a tool", () => {}));'],
  [0, 'describe.skip("group (not packaged: tool)", () => test("needs a tool", () => {}));'],
])("CI's reporter gives exit code %i for %s", async (expected, source) => {
  const machine = freshMachine({ git: false });
  machine.write("a.test.js", `test("passes", () => {});\n${source}`);
  const vitest = ["bun", join(CHECKOUT, "node_modules/vitest/vitest.mjs"), "run", "--globals"];
  const { code, stderr } = await machine.run([...vitest, `--reporter=${join(CHECKOUT, "test/support/skips.ts")}`]);
  expect([code, stderr.includes("a.test.js > group > needs a tool")]).toEqual([expected, expected === 1]);
});
