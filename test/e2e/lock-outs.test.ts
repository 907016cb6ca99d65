// Ways in which a guard that cannot start would stop all work, in the real client.
import { existsSync, mkdirSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DANGEROUS_CALL, install } from "../install/support.ts";
import { interactiveClient, printClient } from "../support/client.ts";
import { freshMachine, uncompiled } from "../support/fresh.ts";
import { binaryOf, OLD_RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel } from "../support/model.ts";

const touch = (name) => ({ tools: [bash(`touch ${name}`)] });
const isThere = (machine, name) => existsSync(join(machine.project, name));

async function usersMachine() {
  const machine = freshMachine({ cache: "" });
  await install(machine, "--user");
  machine.copy = join(machine.home, ".claude/hooks/baton");
  machine.env.BATON_RUNTIME = "";
  return machine;
}

async function expectWorkAndGuard(machine) {
  machine.write(".env", "COLOUR=HIDDEN-MAUVE\n");
  const model = scriptedModel([touch("worked"), { tools: [bash("cat .env")] }]);
  await printClient(machine, model).say("Go");
  expect(isThere(machine, "worked")).toBe(true);
  expect(model.last()).toContain("secret.read");
}

test("a shim that is pinned only in the project and Bun 1.2.5 are passed over for Deno", async () => {
  const machine = await usersMachine();
  rmSync(join(machine.bin, "bun"));
  machine.write("mise.toml", "");
  machine.write(join(machine.bin, "bun"), `#!/bin/sh\n[ -f mise.toml ] && exec '${binaryOf("bun")}' "$@"\nexit 1\n`);
  const later = join(machine.root, "later");
  mkdirSync(later);
  if (existsSync(OLD_RUNTIMES.tooOldBun)) symlinkSync(OLD_RUNTIMES.tooOldBun, join(later, "bun"));
  symlinkSync(binaryOf("deno"), join(later, "deno"));
  machine.env.PATH += `:${later}`;
  await expectWorkAndGuard(machine);
});

test("a cut cache file stops nothing", async () => {
  const machine = await usersMachine();
  await machine.hook("pre-tool-use", DANGEROUS_CALL);
  const files = machine.files(join(machine.home, ".cache/baton"));
  expect(files.some((file) => file.endsWith(".jsc"))).toBe(true);
  for (const file of files) truncateSync(file, statSync(file).size >> 1);
  await expectWorkAndGuard(machine);
});

// Only root may mount. A namespace keeps the mount to the hook, so this one runs without the client.
test.runIf(Bun.spawnSync(["unshare", "-rm", "true"]).success)(
  "a cache that is mounted noexec stops nothing (not packaged: user namespaces)",
  async () => {
    const machine = await usersMachine();
    const script = 'mount -t tmpfs -o noexec none "$HOME/.cache" && for run in 1 2 3; do echo "$2" | "$1"; done';
    const payload = JSON.stringify({ session_id: "s", cwd: machine.project, ...DANGEROUS_CALL });
    const { stdout } = await machine.run([
      "unshare",
      "-rm",
      "sh",
      "-c",
      script,
      "sh",
      join(machine.copy, "hooks/pre-tool-use.ts"),
      payload,
    ]);
    expect(stdout.match(/"deny"/g)).toHaveLength(3);
  },
);

test("with no runtime, the user's own guard stops calls and BATON_DISABLE lets them through", async () => {
  const machine = await usersMachine();
  machine.env.BATON_RUNTIME = "absent";
  const model = scriptedModel([touch("stopped"), { text: "ok" }, touch("worked")]);
  await printClient(machine, model).say("Go");
  expect(model.last()).toContain("BATON_DISABLE=guard");
  await printClient(machine, model, { env: { BATON_DISABLE: "guard" } }).say("Go");
  expect(["stopped", "worked"].map((name) => isThere(machine, name))).toEqual([false, true]);
});

test("a teammate with only Node is guarded", async () => {
  const machine = freshMachine({ runtime: "node" });
  await install(machine, "--project");
  await expectWorkAndGuard(machine);
});

test("a teammate with no runtime is told and works on, while an unattended run is stopped", async () => {
  const machine = freshMachine();
  await install(machine, "--project");
  machine.env.BATON_RUNTIME = "absent";
  const model = scriptedModel([touch("worked"), { text: "ok" }, touch("stopped")]);
  const client = await interactiveClient(machine, model);
  await client.sees("nothing guards this");
  await client.say("Go");
  await printClient(machine, model).say("Go");
  expect(["worked", "stopped"].map((name) => isThere(machine, name))).toEqual([true, false]);
});

test.each([
  ["in a terminal", interactiveClient],
  ["under -p", printClient],
])("%s, work goes on after a checkout of a branch from before Baton", async (_where, start) => {
  const machine = freshMachine();
  machine.git("branch", "before");
  await install(machine, "--project");
  machine.commit("Add Baton");
  const model = scriptedModel([
    { tools: [bash("git checkout -q before")] },
    touch("worked"),
    { tools: [bash("git checkout -q main")] },
  ]);
  const client = await start(machine, model);
  await client.say("Go");
  expect([isThere(machine, "worked"), machine.git("branch", "--show-current"), model.script]).toEqual([
    true,
    "main",
    [],
  ]);
});

test("under -p, a project's copy that is registered but gone stops the call", async () => {
  const machine = freshMachine();
  await install(machine, "--project");
  rmSync(join(machine.project, ".claude/hooks"), { recursive: true });
  const model = scriptedModel([touch("stopped")]);
  await printClient(machine, model).say("Go");
  expect([isThere(machine, "stopped"), model.last()]).toEqual([false, expect.stringContaining("is missing")]);
});

test("Claude's searches find the project's code, and not the copy's", async () => {
  const machine = freshMachine(uncompiled());
  await install(machine, "--project");
  machine.write("a.js", "const timeoutSeconds = 1;\n");
  machine.commit("Add Baton");
  const grep = { name: "Grep", input: { pattern: "timeoutSeconds", output_mode: "content" } };
  const model = scriptedModel([{ tools: [grep] }]);
  await printClient(machine, model, { args: ["--tools", "Grep"] }).say("Go");
  expect(model.last()).toContain("a.js:1:");
  expect(model.last()).not.toMatch(/hooks\/baton\S*:\d/);
  expect(machine.git("grep", "timeoutSeconds")).toMatch(/Binary file \S+bundles\/\S+ matches/);
});

test("a project's guard does not give way to the user's when the client leaves the user's settings out", async () => {
  const machine = await usersMachine();
  await install(machine, "--project");
  machine.write(".env", "COLOUR=HIDDEN-MAUVE\n");
  const model = scriptedModel([{ tools: [bash("cat .env")] }]);
  await printClient(machine, model, { args: ["--allowedTools", "Bash", "--setting-sources", "project"] }).say("Go");
  expect(model.last()).toContain("secret.read");
});
