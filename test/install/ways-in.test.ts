import { cpSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshMachine, uncompiled } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES } from "../support/machine.ts";
import { baton, DANGEROUS_CALL, fire, install, mustRun, sharedBaton, snapshot, works } from "./support.ts";

describe.each(RUNTIMES)("with only %s", (runtime) => {
  test("a committed project install works in a teammate's clone, as it was chosen", async () => {
    const machine = freshMachine({ runtime, ...uncompiled() });
    machine.write(".gitignore", "lib/\nsecrets/\n*.sh\n");
    machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
    await install(machine, "--project", "--without", "facts");
    machine.commit("Add Baton");
    const teammate = freshMachine({ runtime, git: false });
    const project = join(teammate.root, "it's a $clone");
    machine.git("clone", "-q", "--config", "core.autocrlf=true", ".", project);
    machine.remove();

    const settings = join(project, ".claude/settings.json");
    expect(await works(teammate, settings, { project })).toBe(true);
    expect(await fire(teammate, [settings], "SessionStart", { source: "startup" }, { project })).toMatchObject([
      { code: 0, stdout: "" },
    ]);
    await baton(teammate, ["install", "--project", project]);
    expect((await teammate.run(["git", "status", "--porcelain"], { cwd: project })).stdout).toBe("");
    await baton(teammate, ["uninstall", "--project", project]);
    expect(Object.keys(snapshot(teammate, join(project, ".claude")))).toEqual(["baton.json"]);
  });

  test.each([".claude", ".claude/settings.json"])(
    "dotfiles with %s as a symlink work under another home",
    async (linked) => {
      const machine = freshMachine({ runtime, ...uncompiled() });
      mkdirSync(join(machine.home, "dotfiles/.claude"), { recursive: true });
      if (linked !== ".claude") mkdirSync(join(machine.home, ".claude"));
      symlinkSync(`${linked === ".claude" ? "" : "../"}dotfiles/${linked}`, join(machine.home, linked));
      await install(machine, "--user");
      expect(lstatSync(join(machine.home, linked)).isSymbolicLink()).toBe(true);
      const written = JSON.stringify([
        snapshot(machine, join(machine.home, ".claude/")),
        snapshot(machine, join(machine.home, "dotfiles")),
      ]);
      expect(written).toContain("CLAUDE_CONFIG_DIR:-");
      for (const path of [machine.root, machine.copy, CHECKOUT]) expect(written.includes(path)).toBe(false);

      const home = join(machine.root, "another home");
      renameSync(machine.home, home);
      machine.env.HOME = home;
      expect(await works(machine, join(home, ".claude/settings.json"))).toBe(true);
      await baton(machine, ["uninstall", "--user"]);
      expect(lstatSync(join(home, linked)).isSymbolicLink()).toBe(true);
      expect(existsSync(join(home, ".claude/hooks"))).toBe(false);
    },
  );

  test("a bundle works after cp -r, and as a plugin", async () => {
    const machine = freshMachine({ runtime, ...uncompiled() });
    const bundle = join(machine.root, "out/baton");
    await mustRun(machine, [sharedBaton(), "bundle", bundle]);
    expect(await works(machine, join(bundle, "hooks/hooks.json"))).toBe(true);
    for (const [level, root] of Object.entries({ project: machine.project, user: machine.home })) {
      mkdirSync(join(root, ".claude/hooks"), { recursive: true });
      await mustRun(machine, ["cp", "-r", bundle, join(root, ".claude/hooks")]);
      cpSync(join(bundle, `${level}-settings.json`), join(root, ".claude/settings.json"));
      expect(await works(machine, join(root, ".claude/settings.json"), { env: { CLAUDE_PID: level } })).toBe(true);
      await baton(machine, ["uninstall", `--${level}`]);
      expect(Object.keys(snapshot(machine, join(root, ".claude")))).toEqual(["settings.json"]);
    }
  });
});

test("CLAUDE_CONFIG_DIR is honoured", async () => {
  const machine = freshMachine();
  machine.env.CLAUDE_CONFIG_DIR = join(machine.root, "work profile");
  await install(machine, "--user");
  expect(await works(machine, join(machine.env.CLAUDE_CONFIG_DIR, "settings.json"))).toBe(true);
  expect(existsSync(join(machine.home, ".claude"))).toBe(false);
});

test("bundle writes over nothing but an earlier bundle", async () => {
  const machine = freshMachine({ git: false });
  machine.write("package.json", { name: "mine" });
  expect(await baton(machine, ["bundle", "."])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("holds other files"),
  });
  await baton(machine, ["bundle", "out"]);
  await baton(machine, ["bundle", "out", "--only", "facts"]);
  expect(Object.keys(JSON.parse(machine.read("out/hooks/hooks.json")).hooks)).toEqual(["SessionStart"]);
  expect(existsSync(join(machine.project, "out/skills"))).toBe(false);
});

test("with no runtime the guard blocks and says how to go on, and the other hooks warn once", async () => {
  const machine = freshMachine();
  rmSync(join(machine.bin, "bun"));
  machine.env.BATON_RUNTIME = "absent";
  expect(await machine.hook("pre-tool-use", DANGEROUS_CALL)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("BATON_DISABLE=guard"),
  });
  expect(await machine.hook("pre-tool-use", DANGEROUS_CALL, { env: { BATON_DISABLE: "notify, Guard" } })).toMatchObject(
    { code: 0 },
  );
  expect(await machine.hook("pre-compact", {})).toMatchObject({ code: 0, stdout: "" });
  expect(await machine.hook("session-start", {})).toMatchObject({
    code: 0,
    message: expect.stringContaining("Install Bun 1.3"),
  });
  expect(await machine.hook("stop", {})).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect(await machine.baton(["--version"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Install Bun 1.3"),
  });
});
