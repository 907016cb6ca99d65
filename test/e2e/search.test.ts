import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { conversation } from "../search/support.ts";
import { interactiveClient, printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel } from "../support/model.ts";

const HOST = "Staging is db-7.internal";

describe.each(RUNTIMES)("the real client, on %s", (runtime) => {
  test("a pin outlives clears and the client; /handoff lists, and resumes by words", async () => {
    const [machine, model] = [freshMachine({ runtime }), scriptedModel()];
    await machine.install(runtime === "bun" ? "project" : "user");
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
  });
});

test.each(["project", "user", "plugin"])(
  "from a %s install, Claude can run the handoff's own look-up",
  async (kind) => {
    const [machine, model] = [freshMachine(), scriptedModel()];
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
  },
);
