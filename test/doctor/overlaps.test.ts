import { join } from "node:path";
import { expect, test } from "vitest";
import { install } from "../install/support.ts";
import { command, doctor, hooked, machineWithClient } from "./support.ts";

const LOCAL = ".claude/settings.local.json";

test("a formatter or notifier of the user's own is noted, while Baton's is on", async () => {
  const machine = machineWithClient();
  await install(machine, "--project", "--only", "format,notify");
  machine.write(join(machine.bin, "npx"), "#!/bin/sh\n");
  machine.write(".claude/hooks/tidy.sh", '#!/bin/sh\nnpx prettier --write "$1"\n');
  machine.write(LOCAL, {
    hooks: {
      ...hooked(command('"$CLAUDE_PROJECT_DIR"/.claude/hooks/tidy.sh'), "PostToolUse", "Edit|Write").hooks,
      ...hooked(command("echo notify-send done"), "Notification").hooks,
      ...hooked(command("npx prettier --check ."), "PreToolUse", "Bash").hooks,
    },
  });
  expect((await doctor(machine)).checks).toEqual(["warning double-format", "warning double-notices"]);
  machine.write(".claude/baton.json", { features: { format: false, notify: false } });
  expect((await doctor(machine)).checks).toEqual([]);
});

test("with a /handoff of the user's own, install and doctor name the command that works", async () => {
  const machine = machineWithClient();
  const own = machine.write(".claude/commands/handoff.md", "Mine");
  expect(await install(machine, "--project", "--only", "handoff")).toContain("Baton's command is /baton");
  expect(machine.read(".claude/skills/baton/SKILL.md")).toContain("name: baton");
  expect((await doctor(machine)).findings).toMatchObject([
    { check: "own-handoff", where: own, fix: "Type /baton for Baton's." },
  ]);
});

test("install and doctor call the gate off until it has a command", async () => {
  const machine = machineWithClient();
  const said = async () => [
    await install(machine, "--project", "--only", "gate"),
    (await machine.baton(["doctor"])).stdout,
  ];
  for (const text of await said()) expect(text).toMatch(/Features: gate \(off/);
  machine.write("package.json", { scripts: { test: "vitest" } });
  for (const text of await said()) expect(text).toMatch(/Features: gate\.?$/m);
});

test.each([
  ["2.1.358", "fault"],
  ["2.2.0", "warning"],
])("a value that client %s may not take is no reason to refuse the install, and a %s", async (version, level) => {
  const machine = machineWithClient({}, version);
  machine.write(join(machine.project, ".claude/settings.json"), { model: { main: "opus" } });
  expect(await install(machine, "--project", "--only", "facts")).toMatch(
    /Registered .*line 2: "model" must be a string/s,
  );
  expect((await doctor(machine)).checks).toEqual([`${level} bad-value`]);
});
