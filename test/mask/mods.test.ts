// How both mods are installed, and what the doctor says of them.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { modFiles } from "../../lib/install/mods.ts";
import { isSupported } from "../../lib/mod/version.ts";
import { doctor, machineWithClient } from "../doctor/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, TOOLS } from "../support/machine.ts";

const problems = async (machine, env) =>
  (await doctor(machine, [], { env })).findings
    .filter(({ check }) => check.endsWith("-off"))
    .map(({ problem }) => problem);
const saying = (...texts) => texts.map((text) => expect.stringContaining(text));

test("an installed copy installs the same mods as the checkout, and the client finds them valid", async () => {
  const machine = freshMachine();
  await machine.baton(["install", "--project", "--autopilot"]);
  const files = [...(await modFiles("mask")), ...(await modFiles("autopilot"))];
  expect(files).toHaveLength(6);
  for (const [path, text] of files) {
    // The installer lays JSON out as formatters do.
    const meaning = path.endsWith(".json") ? JSON.parse : String;
    expect(meaning(machine.read(join(".claude", path)))).toEqual(meaning(text));
    expect(text).not.toContain(CHECKOUT);
    expect(text).not.toMatch(/^import |\bimport\(/m);
  }
  for (const name of ["baton-mask", "baton-autopilot"]) {
    const { code, stdout } = await machine.run([join(TOOLS, "claude"), "plugin", "validate", `.claude/skills/${name}`]);
    expect(code, stdout).toBe(0);
  }
  await machine.baton(["install", "--project", "--without", "mask"]);
  expect(existsSync(join(machine.project, ".claude/skills/baton-mask"))).toBe(false);
});

test("versions are compared by their numbers", () => {
  expect(["2.1.358 (Claude Code)", "2.1.1000", "2.2.0", "3.0.0-dev.1"].every(isSupported)).toBe(true);
  expect(["2.1.99", "2.1.357", "1.9.999"].some(isSupported)).toBe(false);
});

test("the doctor names an old client, for both mods", async () => {
  const machine = machineWithClient({}, "2.1.357");
  await machine.install("user", "--autopilot", "--only", "handoff,mask");
  expect(await problems(machine)).toEqual(saying("this is 2.1.357", "this is 2.1.357"));
});

test("the doctor names a mod that is turned off in the client or incomplete, but not masking that was not wanted", async () => {
  const machine = machineWithClient();
  await machine.install("user", "--autopilot", "--only", "handoff,mask");
  expect(await problems(machine)).toEqual([]);
  machine.write(".claude/settings.local.json", { enabledPlugins: { "baton-mask@skills-dir": false } });
  rmSync(join(machine.home, ".claude/skills/baton-autopilot/hooks/register.js"));
  expect(await problems(machine)).toEqual(saying("settings.local.json turns it off", "is incomplete"));
  expect(await problems(machine, { BATON_DISABLE: "mask" })).toEqual(saying("Autopilot is off"));
});

test("a mod that did not load is reported once, and by the doctor until it has loaded", async () => {
  const machine = machineWithClient();
  await machine.install("project", "--only", "mask");
  const prompt = async (text, env) =>
    (await machine.hook("user-prompt-submit", { prompt: text }, { env: { CLAUDECODE: "1", CLAUDE_PID: "7", ...env } }))
      .message;
  // What the mod of an outer client left in the environment does not count.
  expect(await prompt("One", { BATON_MASK: "71 /elsewhere" })).toContain("not masked");
  expect(await prompt("Two")).toBe("");
  expect(await problems(machine)).toEqual(saying("a folder that you have trusted"));
  await prompt("Three", { BATON_MASK: "7 /here" });
  expect(await problems(machine)).toEqual([]);
});
