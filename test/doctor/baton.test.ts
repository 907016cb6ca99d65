import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { install, mustRun, release, snapshot } from "../install/support.ts";
import { RUNTIMES } from "../support/machine.ts";
import { command, doctor, hooked, machineWithClient } from "./support.ts";

const COPY = ".claude/hooks/baton";
const SETTINGS = ".claude/settings.json";

/** One event keeps the doctor quick. */
async function machineWithGuard(version) {
  const machine = machineWithClient({}, version);
  await install(machine, "--project", "--only", "guard");
  return machine;
}

test.each([
  [RUNTIMES[0], "project"],
  [RUNTIMES[1], "user"],
])("on %s, every hook of a %s install is started and timed, with no effect", async (runtime, scope) => {
  const machine = machineWithClient({ runtime, ...inject("installed") });
  await install(machine, `--${scope}`);
  const trace = `touch '${machine.root}/ran'`;
  machine.write(join(machine.home, ".claude/baton.json"), { gate: { command: trace }, context: { commands: [trace] } });
  const before = snapshot(machine, machine.root);
  const { hooks, ...report } = await doctor(machine);
  expect(report).toMatchObject({ code: 0, ok: true, findings: [], client: { version: "2.1.358" } });
  expect(hooks.filter(({ ms }) => ms > 0).map(({ event }) => event)).toEqual(EVENT_TABLE.map(({ event }) => event));
  expect(Object.keys(snapshot(machine, machine.root))).toEqual(Object.keys(before));
});

test("a machine without Baton is a fault, and the text names the file and the fix", async () => {
  const machine = machineWithClient();
  const { code, stdout } = await machine.baton(["doctor"]);
  expect(code).toBe(1);
  expect(stdout).toContain(
    `fault ${join(machine.home, SETTINGS)} (not-installed)\n  Baton is not installed.\n  Fix: Run \`baton install`,
  );
});

const editSettings = (machine, edit) => {
  const settings = JSON.parse(machine.read(SETTINGS));
  edit(settings.hooks, settings);
  machine.write(SETTINGS, settings);
};

test.each([
  [
    "a missing file",
    (m) => rmSync(join(m.project, COPY, "lib/bundles/core.js")),
    ["fault damaged-copy", "fault hook-failed"],
  ],
  [
    "a missing copy",
    (m) => rmSync(join(m.project, COPY), { recursive: true }),
    ["fault damaged-copy", "fault hook-failed", "fault missing-script"],
  ],
  [
    "a lost mode",
    (m) => chmodSync(join(m.project, COPY, "hooks/pre-tool-use.ts"), 0o644),
    ["fault hook-failed", "fault not-executable"],
  ],
  ["an edit", (m) => m.write(`${COPY}/.gitattributes`, "mine"), ["warning changed-copy"]],
  ["a missing entry", (m) => editSettings(m, (hooks) => delete hooks.PreToolUse), ["fault not-registered"]],
  ["no entries", (m) => m.write(SETTINGS, {}), ["fault not-registered"]],
  [
    "a narrowed matcher",
    (m) => editSettings(m, (hooks) => (hooks.PreToolUse[0].matcher = "Read")),
    ["warning changed-entry"],
  ],
])("%s is found, and its fix works", async (_name, damage, expected) => {
  const machine = await machineWithGuard();
  damage(machine);
  const { checks, findings } = await doctor(machine);
  expect([...new Set(checks)]).toEqual(expected);
  expect(findings[0].fix).toContain("baton install --project");
  await install(machine, "--project", "--only", "guard");
  expect((await doctor(machine)).checks).toEqual([]);
});

test("a runtime that the client's environment lacks is found", async () => {
  const machine = await machineWithGuard();
  editSettings(machine, (_hooks, settings) => (settings.env = { BATON_RUNTIME: "absent" }));
  expect((await doctor(machine)).findings).toMatchObject([
    { check: "hook-failed", fix: expect.stringContaining("bun, deno or node") },
  ]);
});

test.each([
  ["2.1.294", ["warning old-client"]],
  ["2.0.999", ["fault old-client", "warning old-client"]],
  ["2.1.1000", []],
])("client %s", async (version, expected) => {
  expect((await doctor(await machineWithGuard(version))).checks).toEqual(expected);
});

test.each([
  ["an older version", "0.0.1", {}],
  ["another build", undefined, { "lib/launch.sh": (text) => `${text}\n` }],
])("a copy of %s is stale", async (_name, version, edits) => {
  const machine = machineWithClient();
  const other = release(machine, version ?? (await machine.baton(["--version"])).stdout.trim(), edits);
  await mustRun(machine, [other, "install", "--project", "--only", "format"]);
  expect(await doctor(machine)).toMatchObject({ code: 0, checks: ["warning stale-copy"] });
});

test("a second install is a warning, and a second spelling of one script a fault", async () => {
  const machine = await machineWithGuard();
  await machine.baton(["bundle", "plugin", "--only", "format"]);
  expect((await doctor(machine, ["--plugin-dir", "plugin"])).checks).toEqual(["warning double-install"]);
  editSettings(machine, (hooks) =>
    hooks.PreToolUse.push({ hooks: [command(join(machine.project, COPY, "hooks/pre-tool-use.ts"))] }),
  );
  expect((await doctor(machine)).checks).toEqual(["fault double-install"]);
});

test("a command that only contains a script of Baton's is not run", async () => {
  const machine = await machineWithGuard();
  const script = join(machine.project, COPY, "hooks/stop.ts");
  for (const text of [`touch ran; ${script}`, `${script} > ran`, `A=$(touch ran) ${script}`]) {
    machine.write(".claude/settings.local.json", hooked(command(text)));
    expect((await doctor(machine)).hooks.map(({ event }) => event)).not.toContain("Stop");
  }
  expect(existsSync(join(machine.project, "ran"))).toBe(false);
});

test("config that is wrong or waits for trust is found, and a project install needs no trust", async () => {
  const machine = machineWithClient();
  await install(machine, "--user", "--only", "format");
  const path = machine.write(".claude/baton.json", { gate: { command: "make test" }, gaet: {} });
  expect((await doctor(machine)).findings).toMatchObject([
    { check: "bad-config", where: `${path} line 5`, problem: expect.stringContaining('Did you mean "gate"?') },
    { check: "untrusted-config", where: path, fix: "Run `baton trust`." },
  ]);
  await install(machine, "--project", "--only", "format");
  expect((await doctor(machine)).checks).toEqual(["fault bad-config", "warning double-install"]);
});

test("a missing /handoff, a broken autopilot and unwritable state are found", async () => {
  const machine = machineWithClient();
  await install(machine, "--project", "--only", "handoff", "--autopilot");
  for (const path of ["handoff/SKILL.md", "baton-autopilot/hooks/hooks.json"])
    rmSync(join(machine.project, ".claude/skills", path));
  const { checks } = await doctor(machine, [], { env: { XDG_STATE_HOME: machine.write("a-file", "") } });
  expect(checks).toEqual(["fault unwritable-state", "warning missing-skill", "warning autopilot-off"]);
});

test("autopilot is not called on while the config or the environment turns it off", async () => {
  const machine = machineWithClient(inject("installed"));
  await machine.installShared("user", "--autopilot");
  const state = async (env) => (await doctor(machine, [], { env })).installs[0].autopilot;
  expect(await state()).toBe("on");
  expect(await state({ BATON_DISABLE: "autopilot" })).toContain("BATON_DISABLE");
  machine.write(".claude/baton.json", { features: { autopilot: false } });
  expect(await state()).toContain("features.autopilot");
  machine.write(".claude/baton.json", { handoff: { notesAt: "off" } });
  expect(await state()).toContain("handoff.notesAt");
});

test("in a terminal where the client notifies too, that is a warning until it is silenced", async () => {
  const machine = machineWithClient();
  await install(machine, "--project", "--only", "notify");
  const checks = async (TERM) => (await doctor(machine, [], { env: { TERM } })).findings.map(({ check }) => check);
  expect([await checks("xterm-kitty"), await checks("foot")]).toEqual([["double-notices"], []]);
  machine.write(join(machine.home, ".claude/settings.json"), { preferredNotifChannel: "notifications_disabled" });
  expect(await checks("xterm-kitty")).toEqual([]);
});
