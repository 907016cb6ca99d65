// Every delete here aims at a folder that the test has just made in its own throwaway home.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel } from "../support/model.ts";

const BYPASS = ["--permission-mode", "bypassPermissions"];

test.each(RUNTIMES)("on %s, a denied delete leaves its target, even with permissions bypassed", async (runtime) => {
  const machine = freshMachine({ runtime });
  await machine.install();
  await machine.compile();
  const [kept, built, added] = ["home/scratch/a.txt", "project/dist/a.js", "home/added/dist/a.js"].map((name) =>
    machine.write(join(machine.root, name), "x"),
  );
  const remove = (file) => ({ tools: [bash(`T=${dirname(file)}; rm -rf "$T"`)], delayMs: 200 });
  const model = scriptedModel([kept, built, added].map(remove));
  const client = printClient(machine, model, { args: ["--add-dir", join(machine.home, "added"), ...BYPASS] });
  await client.say("Tidy up.");
  expect([kept, built, added].map(existsSync)).toEqual([true, false, false]);
  expect(model.last()).toContain("Baton (delete.outside): ~/scratch (a.txt) is outside the project");

  const token = ["ghp", "q7Zr2LmX9vKd4TnB8sWc1YhF6jPa3GeU5oRi"].join("_");
  await client.say(`Use ${token}`);
  await client.say("Go on.");
  expect(model.last()).toContain("Go on.");
  expect(model.last()).not.toContain(token);
  await client.say(`Use ${token} baton:allow`);
  expect(model.last()).toContain(token);
});

test("in the usual mode, a denial and an unanswered question both hold", async () => {
  const machine = freshMachine();
  await machine.install();
  const [outside, draft] = ["home/scratch/a.txt", "project/drafts/a.txt"].map((name) =>
    machine.write(join(machine.root, name), "x"),
  );
  const model = scriptedModel([outside, draft].map((file) => ({ tools: [bash(`rm -rf ${dirname(file)}`)] })));
  await printClient(machine, model).say("Tidy up.");
  expect([outside, draft].map(existsSync)).toEqual([true, true]);
  expect(model.last()).toContain("uncommitted work would be lost: drafts/a.txt");
});
