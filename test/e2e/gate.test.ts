import { join } from "node:path";
import { expect, test } from "vitest";
import { printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel } from "../support/model.ts";

const TEST = `import { appendFileSync } from "node:fs";
import { add } from "./add.mjs";
appendFileSync("../runs", "run ");
if (add(1, 2) !== 3) throw new Error("add(1, 2) gave " + add(1, 2));
`;
const implement = (body) => ({ tools: [bash(`echo 'export const add = (a, b) => ${body};' > add.mjs`)] });

async function project(runtime) {
  const machine = freshMachine({ runtime });
  machine.write("test.mjs", TEST);
  if (runtime === "bun")
    machine.write("package.json", { scripts: { test: "bun test.mjs" }, packageManager: "bun@1.5.0" });
  else machine.write("deno.json", { tasks: { test: "deno run -A test.mjs" } });
  await machine.baton(["install", "--project"]);
  return { machine, runs: () => machine.read(join(machine.root, "runs")) };
}

test.each(RUNTIMES)("a planted bug blocks, the fix passes, and a question runs nothing, on %s", async (runtime) => {
  const { machine, runs } = await project(runtime);
  machine.copy = join(machine.project, ".claude/hooks/baton");
  await machine.compile();
  const fix = { when: "add(1, 2) gave -1", ...implement("a + b") };
  const model = scriptedModel([implement("a - b"), { text: "Done." }, fix, { text: "Fixed." }, { text: "It adds." }]);
  const client = printClient(machine, model);
  expect(await client.say("Write add")).toBe("Fixed.");
  expect([machine.read("add.mjs"), runs()]).toEqual([expect.stringContaining("a + b"), "run run "]);
  expect(await client.say("What does it do?")).toBe("It adds.");
  expect(runs()).toBe("run run ");
});

test("a model that keeps failing is let go after two blocks, and the user is told", async () => {
  const { machine } = await project("bun");
  const model = scriptedModel([4, 5, 6, 7].flatMap((wrong) => [implement(wrong), { text: `Tried ${wrong}.` }]));
  const client = printClient(machine, model);
  expect(await client.say("Write add")).toBe("Tried 6.");
  expect(JSON.stringify(client.events())).toContain("still fails");
});
