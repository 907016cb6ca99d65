// Skipped where the git on PATH is older than 2.45, which has no reftable.
import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gated } from "../gate/rig.ts";

const GIT = Bun.which("git");
const hasReftable = /ref-format/.test(spawnSync(GIT, ["init", "-h"], { encoding: "utf8" }).output.join());

function reftableProject() {
  const gate = gated();
  const { machine } = gate;
  symlinkSync(GIT, join(machine.bin, "git"));
  rmSync(join(machine.project, ".git"), { recursive: true });
  const git = (...args) => machine.run([GIT, "-c", "user.name=T", "-c", "user.email=t@example.invalid", ...args]);
  const start = (folder) => git("init", "-qb", "main", "--ref-format=reftable", folder);
  async function commit(folder, text) {
    machine.write(join(folder, "a.txt"), text);
    await git("-C", folder, "add", "a.txt");
    await git("-C", folder, "commit", "-qm", text);
  }
  return { ...gate, git, start, commit };
}

describe.skipIf(!hasReftable)("with a reftable", () => {
  test.each(["cherry-pick", "revert"])("a %s under way is stated", async (command) => {
    const { machine, git, start, commit } = reftableProject();
    await start(".");
    for (const text of ["one", "two", "three"]) await commit(".", text);
    const facts = async () => (await machine.hook("session-start", { source: "startup" })).context;
    expect(await facts()).toBe("");
    await git(command, "HEAD~");
    expect(await facts()).toContain(`A git ${command} is in progress.`);
  });

  test("a commit in a nested repository runs the tests", async () => {
    const { start, commit, turnRunsTests } = reftableProject();
    for (const folder of [".", "lib"]) {
      await start(folder);
      await commit(folder, "one");
    }
    expect(await turnRunsTests()).toBe(false);
    expect(await turnRunsTests(() => commit("lib", "two"))).toBe(true);
  });
});
