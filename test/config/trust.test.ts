import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES, TOOLS } from "../support/machine.ts";

const CONFIG = { gate: { command: "touch ~/gate" }, context: { commands: ["touch ~/facts"] } };

function clone(options) {
  const machine = freshMachine(options);
  machine.write(".claude/baton.json", CONFIG);
  machine.commit("Add the config");
  let turn = 0;
  /** Which of the project's commands a session runs. */
  const ran = async (folder = machine.project) => {
    const how = { cwd: folder, env: { CLAUDE_PROJECT_DIR: folder } };
    await machine.hook("session-start", { source: "startup" }, how);
    machine.write(join(folder, "a.txt"), `${turn++}`);
    await machine.hook("stop", {}, how);
    const marks = ["gate", "facts"].filter((name) => existsSync(join(machine.home, name)));
    for (const name of marks) rmSync(join(machine.home, name));
    return marks;
  };
  return { machine, ran };
}

test("a project's commands run only from `baton trust` until the file changes or trust is revoked", async () => {
  const { machine, ran } = clone();
  expect((await machine.hook("session-start", { source: "startup" })).message).toContain("baton trust");
  expect(await ran()).toEqual([]);
  const { stdout } = await machine.baton(["trust"]);
  expect(stdout).toContain('gate.command: "touch ~/gate"\n  context.commands: "touch ~/facts"');
  expect(await ran()).toEqual(["gate", "facts"]);
  machine.write(".claude/baton.json", `${JSON.stringify(CONFIG)} `);
  expect(await ran()).toEqual([]);
  await machine.baton(["trust"]);
  await machine.baton(["trust", "--revoke"]);
  expect(await ran()).toEqual([]);
});

test("trust reaches the repository's worktrees, but not a copy of one", async () => {
  const { machine, ran } = clone();
  await machine.baton(["trust"]);
  const [worktree, copy] = [join(machine.root, "worktree"), join(machine.root, "copy")];
  machine.git("worktree", "add", "-q", worktree);
  cpSync(worktree, copy, { recursive: true });
  expect(await ran(worktree)).toEqual(["gate", "facts"]);
  expect(await ran(copy)).toEqual([]);
});

test("what is shown cannot hide a part of itself", async () => {
  const machine = freshMachine();
  machine.write(".claude/baton.json", { gate: { command: "one\r\x1b[2K\x9b\u202etwo" } });
  expect((await machine.baton(["trust"])).stdout).toContain(String.raw`"one\r\u001b[2K\u{9b}\u{202e}two"`);
});

test("the detected command is offered, and taken with --yes", async () => {
  const machine = freshMachine();
  machine.write("package.json", { scripts: { test: "echo broken; exit 1" }, packageManager: "bun@1.5.0" });
  expect((await machine.baton(["trust"])).stdout).toMatch(/`bun run test`.*\n.*--yes/);
  expect((await machine.hook("stop", {})).stdout).toBe("");
  await machine.baton(["trust", "--yes"]);
  expect((await machine.hook("stop", {})).answer.reason).toContain("broken");
});

test("a file that does not parse is not trusted", async () => {
  const machine = freshMachine();
  machine.write(".claude/baton.json", '{\n"gate": }');
  expect(await machine.baton(["trust"])).toMatchObject({ code: 1, stderr: expect.stringContaining("line 2") });
});

test.each(RUNTIMES)("on a terminal it asks first, on %s", async (runtime) => {
  const { machine, ran } = clone({ runtime });
  const answer = async (keys) => {
    let screen = "";
    const terminal = { data: (_terminal, bytes) => (screen += Buffer.from(bytes)) };
    const child = Bun.spawn([join(machine.copy, "lib/cli/main.ts"), "trust"], {
      cwd: machine.project,
      env: machine.env,
      terminal,
    });
    await eventually("the question", () => screen.includes("Allow this?"));
    child.terminal.write(keys);
    return child.exited;
  };
  expect(await answer("n\r")).toBe(1);
  expect(await ran()).toEqual([]);
  expect(await answer("y\r")).toBe(0);
  expect(await ran()).toEqual(["gate", "facts"]);
});

test("an approval given on one runtime holds on the other", async () => {
  const { machine, ran } = clone();
  symlinkSync(realpathSync(join(TOOLS, "deno")), join(machine.bin, "deno"));
  await machine.baton(["trust"], { env: { BATON_RUNTIME: "deno" } });
  expect(await ran()).toEqual(["gate", "facts"]);
});

test.each([
  [".claude", "../elsewhere"],
  [".claude/hooks", "../tools"],
])("a project install needs no trust where %s is a link to %s", async (link, target) => {
  const machine = freshMachine();
  const path = join(machine.project, link);
  for (const folder of [dirname(path), resolve(dirname(path), target)]) mkdirSync(folder, { recursive: true });
  symlinkSync(target, path);
  const project = join(machine.root, "a link");
  symlinkSync(machine.project, project);
  await machine.baton(["install", "--project", project]);
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  machine.copy = join(project, ".claude/hooks/baton");
  const start = await machine.hook("session-start", { source: "startup" }, { env: { CLAUDE_PROJECT_DIR: project } });
  expect([start.message, start.context]).toEqual(["", expect.stringContaining("  A-FACT")]);
});

test("beside a user install, a project install's looser guard is shown as waiting until it is trusted", async () => {
  const machine = freshMachine();
  await machine.baton(["install", "--project"]);
  machine.write(".claude/baton.json", { ...CONFIG, guard: { rules: { "git.force-push": "off" } } });
  const waiting = async () => {
    const { settings } = JSON.parse((await machine.baton(["config", "--json"])).stdout);
    return Object.keys(settings).filter((name) => settings[name].waiting);
  };
  expect(await waiting()).toEqual([]);
  await machine.baton(["install", "--user"]);
  expect(await waiting()).toEqual(["guard.rules"]);
  expect((await machine.baton(["doctor"])).stdout).toContain("Baton ignores its guard.rules.");
  await machine.run([join(machine.project, ".claude/hooks/baton/lib/cli/main.ts"), "trust"]);
  expect(await waiting()).toEqual([]);
});

test("from deep in a monorepo's package, it allows the file that `baton config` shows", async () => {
  const machine = freshMachine();
  const path = machine.write("package/.claude/baton.json", CONFIG);
  const cwd = dirname(machine.write("package/src/a.txt", ""));
  expect((await machine.baton(["trust"], { cwd })).stdout).toContain(`Trusted ${path}`);
});
