import { join } from "node:path";
import { expect, test } from "vitest";
import { conversation } from "../search/support.ts";
import { interactiveClient, printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";
import { bash, scriptedModel } from "../support/model.ts";

const HOST = "Staging is db-7.internal";

test("a pin outlives clears and the client; /handoff lists, and resumes by words", async () => {
  const [machine, model] = [freshMachine(), scriptedModel()];
  await machine.install("project");
  const first = await interactiveClient(machine, model);
  await first.say("Migrate the login to OAuth");
  await first.say(`/handoff pin ${HOST}`);
  await first.sees("as number 1");
  await first.say("/clear");
  await first.say("/clear");
  await first.say("Write the OAuth page of the manual");
  expect(model.last()).toMatch(/# Pins.*- Staging is db-7/s);
  await first.quit();

  const second = await interactiveClient(machine, model);
  const turns = model.turns().length;
  await second.say("/handoff list");
  await second.sees(/[\da-f]{8} {2}Migrate the login/);
  expect(model.turns()).toHaveLength(turns);
  await second.say("/handoff resume migrating oauth");
  await second.sees(/restored "Migrate the login.*Other matches.*manual/s);
  await second.idle();
  expect(model.last()).toMatch(/- Staging is db-7.*# Handoff.*Migrate the login to OAuth/s);
  await second.say("Go on");
  await second.quit();
  expect((await machine.baton(["show"])).stdout).toContain("Go on");
  expect((await machine.baton(["show"])).stdout).not.toMatch(/stopped by hook|\/handoff (?:list|resume m)/);
});

test.each([
  ["project", "bun"],
  ["user", "deno"],
  ["plugin", "bun"],
])("from a %s install on %s, Claude can run the handoff's own look-up", async (kind, runtime) => {
  const [machine, model] = [freshMachine({ runtime }), scriptedModel()];
  const plugin = join(machine.root, "a plugin");
  if (kind === "plugin") await machine.run([join(CHECKOUT, "lib/cli/main.ts"), "bundle", plugin]);
  else await machine.install(kind);
  const past = conversation(machine, "a1").user("Tune the importer").reply("The gateway listens on port 48213.");
  for (let turn = 0; turn < 40; turn++) past.user(`Step ${turn}`).reply(`Did step ${turn}. ${"more ".repeat(300)}`);
  const args = ["--allowedTools", "Bash", ...(kind === "plugin" ? ["--plugin-dir", plugin] : [])];
  const client = printClient(machine, model, { args });
  await client.say(`/${kind === "plugin" ? "baton:" : ""}handoff resume importer`);
  expect(model.last()).not.toContain("48213");
  const [, command] = /leaves out: (.*) WORDS/.exec(model.last());
  model.script.push({ tools: [bash(`${command} gateway port`)] });
  await client.say("Which port was it?");
  expect(model.last()).toContain("claude: The gateway listens on port 48213.");
});

test("Claude cannot add a pin through the skill, a reply or its shell", async () => {
  const machine = freshMachine({ runtime: "deno" });
  await machine.installShared();
  const model = scriptedModel([
    { tools: [{ name: "Skill", input: { skill: "handoff", args: "pin By the skill" } }] },
    { tools: [bash(`${machine.copy}/lib/cli/main.ts pin By the shell`)] },
    { text: "/handoff pin By a reply" },
  ]);
  const client = printClient(machine, model, { args: ["--allowedTools", "Bash", "Skill"] });
  await client.say("Remember things");
  await client.say(`/handoff pin ${HOST}`);
  expect(JSON.parse((await machine.baton(["pin", "--json"])).stdout).pins).toEqual([HOST]);
  await client.say("/clear");
  await client.say("Something else");
  expect(model.last()).toContain(`- ${HOST}`);
});

test("beside a user's own /handoff, the command that Baton names works", async () => {
  const [machine, model] = [freshMachine(), scriptedModel()];
  await machine.install("project");
  machine.write(join(machine.home, ".claude/skills/handoff/SKILL.md"), "---\nname: handoff\n---\nMY OWN $ARGUMENTS\n");
  conversation(machine, "a1").user("Tune the importer").reply("Tuned.");
  const client = printClient(machine, model);
  await client.say("/handoff resume importer");
  expect(model.last()).toContain("MY OWN");
  expect(model.last()).not.toContain("Tuned.");
  await client.say(/\/\S+ resume \w+/.exec((await machine.baton(["search", "importer"])).stdout)[0]);
  expect(model.last()).toContain("Tuned.");
});
