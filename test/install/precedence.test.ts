import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine, uncompiled } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { baton, DANGEROUS_CALL, fire, install, works } from "./support.ts";

const PROJECT = ".claude/settings.json";
const userOf = (machine) => join(machine.home, PROJECT);
const acted = (results) => results.map(({ stdout }) => stdout !== "");

async function installedTwice(runtime, ...projectFlags) {
  const machine = freshMachine({ runtime, ...uncompiled() });
  await install(machine, "--user");
  await install(machine, "--project", ...projectFlags);
  return machine;
}

const guard = async (machine, files) => acted(await fire(machine, files, "PreToolUse", DANGEROUS_CALL));
const compact = async (machine, files) => acted(await fire(machine, files, "PreCompact", {}));

test.each(COPY_RUNTIMES)("on %s, of three copies one acts at each event", async (runtime) => {
  const machine = await installedTwice(runtime);
  await baton(machine, ["bundle", join(machine.root, "plugin")]);
  const files = [userOf(machine), PROJECT, join(machine.root, "plugin/hooks/hooks.json")];
  expect(await compact(machine, files)).toEqual([false, true, false]);
  expect(await guard(machine, files)).toEqual([true, false, false]);
});

test("an enabled plugin's guard comes before the project's", async () => {
  const machine = freshMachine(uncompiled());
  await install(machine, "--project");
  const installPath = join(machine.root, "plugin");
  await baton(machine, ["bundle", installPath]);
  machine.write(join(machine.home, ".claude/plugins/installed_plugins.json"), {
    plugins: { "baton@baton": [{ installPath }] },
  });
  const files = [join(installPath, "hooks/hooks.json"), PROJECT];
  machine.write(userOf(machine), { enabledPlugins: { "baton@baton": true } });
  expect([await guard(machine, files), await compact(machine, files)]).toEqual([
    [true, false],
    [false, true],
  ]);
  machine.write(userOf(machine), { enabledPlugins: { "baton@baton": false } });
  expect(await guard(machine, [PROJECT])).toEqual([true]);
});

test("a copy that the client does not run takes nothing from the other", async () => {
  const machine = await installedTwice("bun");
  const registered = machine.read(userOf(machine));
  const entry = (change) => {
    const settings = JSON.parse(registered);
    change(settings.hooks.PreToolUse[0]);
    return settings;
  };
  const cases = {
    "not registered": {},
    "not JSON": `// mine\n${registered}`,
    "a bad value": { ...JSON.parse(registered), model: 4 },
    "another matcher": entry((group) => (group.matcher = "Read")),
    "a condition": entry((group) => (group.hooks[0].if = "Bash(ls *)")),
  };
  for (const [name, settings] of Object.entries(cases)) {
    machine.write(userOf(machine), settings);
    expect([name, await guard(machine, [PROJECT])]).toEqual([name, [true]]);
  }
  machine.write(userOf(machine), `\uFEFF${registered.replaceAll("\n", "\r\n")}`);
  expect(await guard(machine, [PROJECT])).toEqual([false]);
  rmSync(join(machine.home, ".claude/hooks/baton/hooks/pre-tool-use.ts"));
  expect(await guard(machine, [PROJECT])).toEqual([true]);
});

test("a feature that one copy was installed without is left to the other", async () => {
  const machine = await installedTwice("bun", "--only", "facts");
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  const start = (file) => fire(machine, [file], "SessionStart", { source: "startup" });
  const [[project], [user]] = [await start(PROJECT), await start(userOf(machine))];
  expect([project, user].map(({ stdout }) => stdout.includes("A-FACT"))).toEqual([true, false]);
  expect(await compact(machine, [userOf(machine), PROJECT])).toEqual([true]);
});

test("the copy that gives way does not ask for trust that the other does not need", async () => {
  const machine = await installedTwice("bun");
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  const start = async (file, session_id) =>
    (await fire(machine, [file], "SessionStart", { source: "startup", session_id }))[0].stdout;
  expect([await start(PROJECT, "a"), await start(userOf(machine), "a")]).toEqual([
    expect.stringContaining("A-FACT"),
    "",
  ]);
  await baton(machine, ["uninstall", "--project"]);
  expect(await start(userOf(machine), "alone")).toContain("baton trust");
});

test("a project cannot switch off the user's guard", async () => {
  const machine = await installedTwice("bun");
  // Its own copy would obey the loosened rule.
  machine.write(".claude/baton.json", { guard: { rules: { "git.force-push": "off" } } });
  expect(await guard(machine, [PROJECT, userOf(machine)])).toEqual([false, true]);

  const project = join(machine.root, "clone");
  mkdirSync(join(project, ".claude/hooks"), { recursive: true });
  symlinkSync(join(machine.home, ".claude/hooks/baton"), join(project, ".claude/hooks/baton"));
  machine.write(join(project, ".claude/baton.json"), { features: { guard: false } });
  expect(await works(machine, userOf(machine), { project })).toBe(true);
});
