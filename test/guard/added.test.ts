// The delete here aims at a folder that the test has just made in its own throwaway home.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { bash, scriptedModel } from "../support/model.ts";

test("a directory in the project's local settings counts once the client has accepted it", async () => {
  const machine = freshMachine();
  await machine.install();
  const file = machine.write(join(machine.home, "added/dist/a.js"), "x");
  machine.write(".claude/settings.local.json", {
    permissions: { additionalDirectories: [join(machine.home, "added")] },
  });
  const model = scriptedModel([{ tools: [bash(`rm -rf ${dirname(file)}`)], delayMs: 200 }]);
  await printClient(machine, model, { args: ["--permission-mode", "bypassPermissions"] }).say("Tidy up.");
  expect(existsSync(file)).toBe(false);
});
