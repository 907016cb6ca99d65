// A project's copy, while the user visits a branch from before Baton.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { install } from "../install/support.ts";
import { interactiveClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { bash, scriptedModel } from "../support/model.ts";

/** The client notices a change of its files only after they have been still for a while. */
const SETTLE_MS = 4000;
const BASH_ALLOWED = { args: ["--permission-mode", "manual", "--allowedTools", "Bash"] };

async function withOlderBranch(...levels) {
  const machine = freshMachine();
  machine.write(".gitignore", ".env\n");
  machine.commit("Ignore .env");
  machine.git("branch", "before");
  for (const level of levels) await install(machine, level);
  machine.commit("Add Baton");
  return machine;
}

async function visit(machine, branch) {
  machine.git("checkout", "-q", branch);
  await Bun.sleep(SETTLE_MS);
}

test("the project's hooks run again after the visit", async () => {
  const machine = await withOlderBranch("--project");
  machine.write(".env", "COLOUR=HIDDEN-MAUVE\n");
  const model = scriptedModel([{ text: "ok" }, { tools: [bash("cat .env")] }]);
  const client = await interactiveClient(machine, model);
  await client.say("Hello");
  await visit(machine, "before");
  expect(machine.git("status", "--short")).toBe("");
  await visit(machine, "main");
  await client.say("Go");
  expect(model.last()).toContain("secret.read");
});

test("what keeps .claude is unseen by git, and goes with an uninstall", async () => {
  const machine = await withOlderBranch("--project");
  machine.git("checkout", "-q", "before");
  expect(existsSync(join(machine.project, ".claude"))).toBe(true);
  expect(machine.git("status", "--short", "--ignored")).toBe("");
  machine.git("checkout", "-q", "main");
  await machine.baton(["uninstall", "--project"]);
  expect(existsSync(join(machine.project, ".claude"))).toBe(false);
});

test("the user's copy hands over in a client that started on the older branch", async () => {
  const machine = await withOlderBranch("--user", "--project");
  machine.git("checkout", "-q", "before");
  // As in a teammate's clone, where the installer never ran.
  machine.git("clean", "-fdq");
  const model = scriptedModel([{ text: "ok" }, { text: "Started." }]);
  const client = await interactiveClient(machine, model);
  await client.say("Hello");
  await visit(machine, "main");
  await client.say("Add the zebra feature");
  await client.say("/clear");
  await client.say("Carry on");
  expect(model.last().match(/# Handoff/g)).toHaveLength(1);
  expect(model.last()).toContain("zebra");
});

test("the user is told while the project's mod has yet to load again", async () => {
  const machine = await withOlderBranch("--project");
  const model = scriptedModel([
    { text: "ok" },
    { tools: [bash("git checkout -q main")] },
    { tools: [bash("ls")], delayMs: SETTLE_MS },
  ]);
  const client = await interactiveClient(machine, model, BASH_ALLOWED);
  await client.say("Hello");
  await visit(machine, "before");
  await client.say("Go back");
  await client.sees("Tool output is not masked");
});

test("a visit within one turn leaves the mod loaded, and brings no warning", async () => {
  const machine = await withOlderBranch("--project");
  const model = scriptedModel([
    { text: "ok" },
    { tools: [bash("git checkout -q before && git checkout -q main")] },
    { tools: [bash("ls")], delayMs: SETTLE_MS },
    { text: "ok" },
    { tools: [bash("ls")] },
  ]);
  const client = await interactiveClient(machine, model, BASH_ALLOWED);
  for (const prompt of ["Hello", "Look there", "Go on"]) await client.say(prompt);
  expect([model.script, (await machine.baton(["log"])).stdout]).toEqual([[], expect.stringContaining("is empty")]);
});
