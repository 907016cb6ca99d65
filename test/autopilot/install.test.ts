import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { autopilotProblem } from "../../lib/doctor/autopilot.ts";
import { autopilotFiles } from "../../lib/install/autopilot.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";

test("an installed copy installs the same files as the checkout, and they name no path of this machine", async () => {
  const machine = freshMachine();
  await machine.baton(["install", "--project", "--autopilot"]);
  expect((await autopilotFiles()).size).toBeGreaterThan(2);
  for (const [path, text] of await autopilotFiles()) {
    expect(machine.read(join(".claude", path))).toBe(text);
    expect(text).not.toContain(CHECKOUT);
    expect(text).not.toMatch(/from "(?!\.\/[\w-]+\.ts")/);
  }
});

test("the doctor is told why autopilot is off", async () => {
  const machine = freshMachine({ git: false });
  const claudeDir = join(machine.home, ".claude");
  const problem = (version = "2.1.358") => autopilotProblem(version, claudeDir);
  expect(problem()).toContain("--autopilot");

  for (const [path, text] of await autopilotFiles()) machine.write(join(claudeDir, path), text);
  for (const version of ["2.1.358 (Claude Code)", "2.1.1000", "2.2.0", "3.0.0-dev.1"])
    expect(problem(version)).toBeUndefined();
  for (const version of ["2.1.99", "2.1.357", "1.9.999"]) expect(problem(version)).toContain(`this is ${version}`);
  expect(autopilotProblem(undefined, claudeDir)).toContain("Found no Claude Code");

  machine.write(join(claudeDir, "settings.json"), { enabledPlugins: { "baton-autopilot@skills-dir": false } });
  expect(problem()).toContain("enabledPlugins");
  rmSync(join(claudeDir, "skills/baton-autopilot/hooks/register.ts"));
  expect(problem()).toContain("incomplete");
});
