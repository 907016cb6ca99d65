// Runs the gate on real test runners. One whose program is not on PATH is skipped.

import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { summarySaysPassed } from "../../lib/gate/piped-run.ts";
import { provide } from "../format/support.ts";
import { REAL_RUNNERS } from "./real-runners.ts";
import { gated } from "./rig.ts";

/** A version manager's shim may be on PATH and yet not work in an empty home. */
function isFound(name) {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, RUSTUP_AUTO_INSTALL: "0" };
  return spawnSync(name, [name === "go" ? "version" : "--version"], { env }).status === 0;
}

for (const [name, { programs, command, suite, broken, lacking, endsWell }] of Object.entries(REAL_RUNNERS)) {
  describe.skipIf(!programs.every(isFound))(name, () => {
    function project() {
      const gate = gated({ command });
      provide(gate.machine, ...programs);
      gate.machine.write(".gitignore", "target\nCargo.lock\nnode_modules\n.pytest_cache\n");
      return gate;
    }

    test("blocks only for a test that did not fail before, and names it first", async () => {
      const { turn } = project();
      const first = await turn(suite({ legacy: false, fine: true }));
      expect(first.answer.reason).toMatch(/no earlier result.*\n- .*legacy/);

      const grown = await turn(suite({ added: true, legacy: false, fine: true }));
      expect(grown.answer).toEqual({ systemMessage: expect.stringMatching(/no new failure\.\n.*legacy[^\n]*$/) });

      const { reason } = (await turn(suite({ added: true, legacy: false, fine: false }))).answer;
      expect(reason).toMatch(/^New since the last test run:\n- .*fine.*\n\n[\s\S]*fine broke at/);
      expect(reason).not.toMatch(/legacy broke at \d/);

      // While nothing loads, the old failure is out of sight. It has not passed.
      expect((await turn(broken)).answer.decision).toBe("block");
      expect((await turn(suite({ legacy: false, fine: true }))).message).toContain("no new failure");
      expect((await turn(suite({ legacy: false, fine: false }))).answer.decision).toBe("block");
    });

    test("the end of its output tells a run that passed from one that did not", async () => {
      const { machine } = project();
      async function seemsToPass(files) {
        for (const [path, content] of Object.entries(files)) machine.write(path, content);
        const { stdout } = await machine.run(["sh", "-c", `${command} 2>&1 | tail -8`]);
        return summarySaysPassed(command, machine.project, stdout);
      }
      expect(await seemsToPass(suite({ first: true, last: true }))).toBe(true);
      expect(await seemsToPass(endsWell)).toBe(false);
    });

    test("without its dependencies it is reported, and does not block", async () => {
      const { machine, turn } = project();
      for (const [path, content] of Object.entries(lacking)) machine.write(path, content);
      machine.commit("Need a package");
      expect((await turn({ "a.txt": "x" })).answer).toEqual({
        systemMessage: expect.stringContaining("could not run"),
      });
    });
  });
}

test.each([
  ["bun", 'import { test } from "bun:test";'],
  ["deno", "const { test } = Deno;"],
])("the end of the output of `%s test` tells a run that passed from one that did not", async (runtime, opening) => {
  const { machine } = gated({ runtime, git: false });
  async function seemsToPass() {
    const { stdout } = await machine.run(["sh", "-c", `${runtime} test 2>&1 | tail -8`]);
    return summarySaysPassed(`${runtime} test`, machine.project, stdout);
  }
  machine.write("b.test.js", `${opening}\ntest("passes", () => {});\n`);
  expect(await seemsToPass()).toBe(true);
  machine.write("a.test.js", 'throw new Error("outside any test");\n');
  expect(await seemsToPass()).toBe(false);
});
