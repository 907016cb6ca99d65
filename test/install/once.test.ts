import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { baton, DANGEROUS_CALL, fire, install, works } from "./support.ts";

const PROJECT = ".claude/settings.json";
const userOf = (machine) => join(machine.home, PROJECT);
const acted = (results) => results.map(({ stdout }) => stdout !== "");

async function installedTwice(runtime, ...projectFlags) {
  const machine = freshMachine({ runtime });
  await install(machine, "--user");
  await install(machine, "--project", ...projectFlags);
  return machine;
}

const guard = async (machine, files, tool_use_id) =>
  acted(await fire(machine, files, "PreToolUse", { ...DANGEROUS_CALL, tool_use_id }));
const compact = async (machine, files, prompt_id) => acted(await fire(machine, files, "PreCompact", { prompt_id }));

test.each(RUNTIMES)("on %s, of three copies one acts at each event", async (runtime) => {
  const machine = await installedTwice(runtime);
  await baton(machine, ["bundle", join(machine.root, "plugin")]);
  const files = [userOf(machine), PROJECT, join(machine.root, "plugin/hooks/hooks.json")];
  // A first start fills the runtime's cache, and may take longer than the others wait.
  for (const file of files) await works(machine, file, { env: { CLAUDE_PID: file } });
  for (const id of ["a", "a", "b"]) {
    expect((await compact(machine, files, id)).filter(Boolean)).toHaveLength(1);
    expect(await guard(machine, files, id)).toEqual([true, false, false]);
  }
});

test("a copy that is there but does not run, or has gone, takes nothing from the other", async () => {
  const machine = await installedTwice("bun");
  expect(await guard(machine, [PROJECT], "a")).toEqual([true]);
  expect(await compact(machine, [userOf(machine)], "a")).toEqual([true]);

  expect(await compact(machine, [PROJECT], "b")).toEqual([true]);
  expect(await compact(machine, [userOf(machine)], "b")).toEqual([false]);
  await baton(machine, ["uninstall", "--project"]);
  expect(await compact(machine, [userOf(machine)], "b")).toEqual([true]);
});

test("a feature that one copy was installed without is left to the other", async () => {
  const machine = await installedTwice("bun", "--only", "facts");
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  const start = (file) => fire(machine, [file], "SessionStart", { source: "startup" });
  const [[project], [user]] = [await start(PROJECT), await start(userOf(machine))];
  expect([project, user].map(({ stdout }) => stdout.includes("A-FACT"))).toEqual([true, false]);
  expect(await compact(machine, [userOf(machine), PROJECT], "a")).toEqual([true]);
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
  expect(await start(userOf(machine), "alone")).toContain("baton trust");
});

test("a project cannot switch off the user's guard", async () => {
  const machine = await installedTwice("bun");
  // Its own copy obeys the loosened rule, and claims the call first.
  machine.write(".claude/baton.json", { guard: { rules: { "git.force-push": "off" } } });
  expect(await guard(machine, [PROJECT], "a")).toEqual([false]);
  expect(await guard(machine, [userOf(machine)], "a")).toEqual([true]);

  const project = join(machine.root, "clone");
  mkdirSync(join(project, ".claude/hooks"), { recursive: true });
  symlinkSync(join(machine.home, ".claude/hooks/baton"), join(project, ".claude/hooks/baton"));
  machine.write(join(project, ".claude/baton.json"), { features: { guard: false } });
  expect(await works(machine, userOf(machine), { project })).toBe(true);
});

test("where claims cannot be kept, both guards act", async () => {
  const machine = await installedTwice("bun");
  machine.env.XDG_STATE_HOME = machine.write("not-a-folder", "");
  expect(await guard(machine, [userOf(machine), PROJECT], "a")).toEqual([true, true]);
});

test("without ids, exactly one copy acts at each of many events that look alike", async () => {
  const machine = await installedTwice("bun");
  const files = [userOf(machine), PROJECT];
  for (const file of files) await works(machine, file, { env: { CLAUDE_PID: file } });
  // More than fit in the part of the claims file that is read.
  for (let round = 0; round < 70; round++) expect((await compact(machine, files)).filter(Boolean)).toHaveLength(1);
  for (let round = 0; round < 3; round++) expect(await guard(machine, files)).toEqual([true, false]);
});

test("a copy that is left alone acts, though the ids are those of an event at which it gave way", async () => {
  const machine = await installedTwice("bun");
  for (const id of ["a", undefined]) {
    expect(await compact(machine, [PROJECT], id)).toEqual([true]);
    expect(await compact(machine, [userOf(machine)], id)).toEqual([false]);
    expect(await compact(machine, [userOf(machine)], id)).toEqual([true]);
  }
  expect(await guard(machine, [userOf(machine)], "a")).toEqual([true]);
  expect(await guard(machine, [PROJECT], "a")).toEqual([false]);
  expect(await guard(machine, [PROJECT], "a")).toEqual([true]);
});

test("a single install acts at every repeat, also after another clone has had the same ids", async () => {
  const machine = freshMachine();
  await install(machine, "--project");
  const clone = join(machine.root, "clone");
  cpSync(machine.project, clone, { recursive: true });
  for (const project of [machine.project, machine.project, clone, clone]) {
    expect(await works(machine, PROJECT, { project })).toBe(true);
  }
});
