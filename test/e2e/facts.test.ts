import { join } from "node:path";
import { expect, test } from "vitest";
import { printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { scriptedModel } from "../support/model.ts";

test.each(RUNTIMES)("the model gets the facts, and no secret, on %s", async (runtime) => {
  const machine = freshMachine({ runtime });
  machine.write("package.json", { dependencies: { zod: "4" } });
  machine.write("inbox", "Two messages are waiting");
  const context = { env: ["STAGE", "ACME_TOKEN"], commands: ["cat inbox", "exit 7"] };
  machine.write(join(machine.home, ".claude/baton.json"), { context });
  await machine.installShared();
  const model = scriptedModel();
  await printClient(machine, model, { env: { STAGE: "canary", ACME_TOKEN: "open-sesame" } }).say("Hello");
  for (const fact of [
    "no node_modules",
    "STAGE=canary",
    "ACME_TOKEN is set",
    "Two messages are waiting",
    "exit code 7",
  ]) {
    expect(model.last()).toContain(fact);
  }
  expect(model.last()).not.toContain("open-sesame");
});

test("after /clear, a flood and a command that hangs leave the handoff whole", async () => {
  const machine = freshMachine();
  const context = { commands: ["seq 100000", "sleep 60"], timeoutSeconds: 1 };
  machine.write(join(machine.home, ".claude/baton.json"), { context });
  await machine.installShared();
  const model = scriptedModel([{ text: "First reply." }]);
  const client = printClient(machine, model);
  await client.say("Rename the invoice renderer");
  await client.say("/clear");
  await client.say("Go on");
  expect(
    model
      .turns()
      .at(-1)
      .body.messages.filter(({ role }) => role === "assistant"),
  ).toEqual([]);
  for (const text of ["Rename the invoice renderer", "`sleep 60` timed out"]) expect(model.last()).toContain(text);
});
