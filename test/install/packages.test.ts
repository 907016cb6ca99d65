import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";
import { startRegistry } from "./registry.ts";
import { mustRun, works } from "./support.ts";

const registry = startRegistry();
afterAll(registry.stop);

/** A machine whose project is a clone of Baton, and whose PATH has no Node. */
function machineWithClone(runtime) {
  const machine = freshMachine({ runtime, cache: "" });
  for (const path of ["hooks", "lib", "LICENSE", "deno.json"]) {
    cpSync(join(CHECKOUT, path), join(machine.project, path), { recursive: true });
  }
  machine.write("package.json", registry.manifest);
  machine.write("package-lock.json", registry.lock);
  machine.commit("Baton");
  for (const tool of ["git", "readlink", "cksum", "tr", "mkdir", "ln", "sh"])
    symlinkSync(Bun.which(tool), join(machine.bin, tool));
  Object.assign(machine.env, { PATH: machine.bin, BATON_RUNTIME: "" });
  return machine;
}

async function expectToInstall(machine, command) {
  const project = join(machine.root, "other");
  mkdirSync(project);
  expect(await mustRun(machine, [command, "install", "--user"], { cwd: project })).toContain("Put ShellCheck");
  expect(await works(machine, join(machine.home, ".claude/settings.json"), { project })).toBe(true);
}

test.each([
  ["bun", "--production"],
  ["deno", "--prod"],
])("a checkout installs with only %s", async (runtime, flag) => {
  const machine = machineWithClone(runtime);
  const command = join(machine.project, "lib/cli/main.ts");
  expect((await machine.run([command, "install", "--user"])).stderr).toContain(`\`${runtime} install ${flag}\``);
  await mustRun(machine, [join(machine.bin, runtime), "install", flag], { env: registry.env });
  await expectToInstall(machine, command);
});

test.each([
  ["a tarball", "deno"],
  ["a git URL", "bun"],
])("npm install -g from %s gives a baton that works with only %s", async (kind, runtime) => {
  const machine = machineWithClone(runtime);
  // Bun puts itself on PATH as "node" for the tests.
  const node = Bun.which("node", {
    PATH: process.env.PATH.split(":")
      .filter((dir) => !dir.includes("bun-node"))
      .join(":"),
  });
  const env = { ...registry.env, PATH: `${join(node, "..")}:/usr/bin:/bin` };
  const npm = (...args) =>
    mustRun(machine, [node, realpathSync(Bun.which("npm")), ...args, "--silent", "--no-audit"], { env });
  const source = kind === "a tarball" ? `./${(await npm("pack")).trim()}` : `git+file://${machine.project}`;
  const prefix = join(machine.root, "a prefix");
  await npm("install", "--global", "--prefix", prefix, source);
  await expectToInstall(machine, join(prefix, "bin/baton"));
});
