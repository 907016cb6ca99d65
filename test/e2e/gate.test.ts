import { join } from "node:path";
import { expect, test } from "vitest";
import { provide } from "../format/support.ts";
import { interactiveClient, printClient } from "../support/client.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel, write } from "../support/model.ts";

const TEST = `import { appendFileSync } from "node:fs";
import { add } from "./add.mjs";
appendFileSync("../runs", "run ");
if (add(1, 2) !== 3) throw new Error("add(1, 2) gave " + add(1, 2));
`;
const testFile = (name, passes) =>
  `import test from "node:test";\ntest("${name}", () => { if (${!passes}) throw new Error("no"); });\n`;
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

/** A node:test suite in which one test is red, and a gate that counts its runs. */
async function redProject() {
  const machine = freshMachine();
  provide(machine, "node");
  machine.write("old.test.mjs", testFile("legacy", false));
  machine.write("check", "#!/bin/sh\nprintf x >> ../runs\nexec node --test\n");
  machine.write("../runs", "");
  machine.commit("Red");
  await machine.installShared();
  machine.write("../home/.claude/baton.json", { gate: { command: "./check" } });
  const adding = (name, passes) => ({
    tools: [write(join(machine.project, `${name}.test.mjs`), testFile(name, passes))],
  });
  return { machine, adding, runs: () => machine.read("../runs").length };
}

test("five turns on a red suite block once, across /clear and a restart, and a new failure still blocks", async () => {
  const { machine, adding, runs } = await redProject();
  const model = scriptedModel();
  let client = printClient(machine, model);
  async function isBlocked(step) {
    model.script.push(step, { text: "Done." });
    return (await client.say("Go on")) !== "Done.";
  }
  expect(await isBlocked(adding("first", true))).toBe(true);
  expect(model.last()).toContain("no earlier result");
  expect(await isBlocked(adding("second", true))).toBe(false);
  await client.say("/clear");
  expect(await isBlocked(adding("third", true))).toBe(false);
  await client.quit();
  client = printClient(machine, model);
  expect(await isBlocked(adding("fourth", true))).toBe(false);
  expect(await isBlocked({ tools: [write(join(machine.project, "README.md"))] })).toBe(false);
  expect(runs()).toBe(5);

  expect(await isBlocked(adding("wrong", false))).toBe(true);
  expect(model.last()).toContain("New since the last test run:\n- wrong.test.mjs > wrong\n");
});

test("a turn in which Claude ran the tests costs no second run, unless there is doubt", async () => {
  const { machine, adding, runs } = await redProject();
  machine.write("old.test.mjs", testFile("legacy", true));
  const model = scriptedModel();
  const client = printClient(machine, model);
  async function runsIn(...steps) {
    const before = runs();
    model.script.push(...steps, { text: "Done." });
    await client.say("Go on");
    return runs() - before;
  }
  const check = { tools: [bash("./check 2>&1")] };
  expect(await runsIn(adding("a", true), check)).toBe(1);
  expect(await runsIn({ tools: [...adding("b", true).tools, ...check.tools] })).toBe(1);
  expect(await runsIn(adding("e", true), check, { tools: [bash("echo './check passes'")] })).toBe(1);
  expect(await runsIn(check, adding("c", true))).toBe(2);
  expect(await runsIn(adding("d", false), { tools: [bash("./check | tail -3")] })).toBe(2);
  expect(model.last()).toContain("d.test.mjs > d");

  // With the runner itself as the command, its summary counts behind a pipe.
  machine.write("../home/.claude/baton.json", { gate: { command: "node --test" } });
  machine.write("count.test.mjs", 'import { appendFileSync } from "node:fs";\nappendFileSync("../runs", "x");\n');
  const piped = { tools: [bash("node --test 2>&1 | tail -20")] };
  machine.write("d.test.mjs", testFile("d", true));
  expect(await runsIn(adding("f", true), piped)).toBe(1);
  expect(await runsIn(adding("g", false), piped)).toBe(2);
});

test("in the terminal, the spinner speaks of the tests, and Claude's own run spares the gate's", async () => {
  const { machine, adding, runs } = await redProject();
  machine.write("check", "#!/bin/sh\nprintf x >> ../runs\nuntil [ -e ../go ]; do sleep 0.1; done\n");
  const steps = [
    adding("a", true),
    { text: "Done." },
    adding("b", true),
    { tools: [bash("./check")] },
    { text: "Checked." },
  ];
  const client = await interactiveClient(machine, scriptedModel(steps));
  await client.send("Add a test");
  await eventually("the tests", runs);
  await client.sees("Baton: running tests if needed");
  machine.write("../go", "");
  await client.idle();
  await client.say("Another");
  await client.sees("Checked.");
  await client.idle();
  expect(runs()).toBe(2);
});

test("a file that a server writes starts no run in a turn in which Claude only reads", async () => {
  const { machine, adding, runs } = await redProject();
  const model = scriptedModel();
  const client = printClient(machine, model);
  async function runsAfter(...steps) {
    const { promise: until, resolve } = Promise.withResolvers();
    const asked = model.turns().length;
    model.script.push(...steps, { text: "Done.", until });
    const turn = client.say("Go on");
    await eventually("the request", () => model.turns().length > asked);
    machine.write("server.out", `request ${asked}`);
    resolve();
    await turn;
    return runs();
  }
  expect(await runsAfter()).toBe(0);
  expect(await runsAfter({ tools: [{ name: "Read", input: { file_path: join(machine.project, "check") } }] })).toBe(0);
  expect(await runsAfter(adding("a", true))).toBe(1);
});
