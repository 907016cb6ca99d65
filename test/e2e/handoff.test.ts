import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { interactiveClient, KEYS, printClient } from "../support/client.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel, write } from "../support/model.ts";

const GOAL = "Add a greeting to ALPHA";
const handoffIn = (request) => request.slice(request.lastIndexOf("# Handoff (history"));

describe.each(RUNTIMES)("the real client, on %s", (runtime) => {
  async function installed(scope = runtime === "bun" ? "user" : "project") {
    const machine = freshMachine({ runtime });
    await machine.installShared(scope);
    machine.write("test.sh", "echo 'Error: greeting is wrong' >&2; exit 3");
    machine.commit("Install");
    return machine;
  }
  const work = (machine) => [
    { tools: [write(join(machine.project, "greet.ts")), bash("sh test.sh")] },
    { text: "One test still fails." },
  ];
  const WORK =
    /Add a greeting to ALPHA.*Exit code 3\s+Error: greeting is wrong.*One test still fails.*- greet\.ts.*\?\? greet\.ts/s;

  test("/clear brings the work to the next request, with no model call of its own", async () => {
    const machine = await installed();
    await machine.compile();
    const model = scriptedModel([
      {
        tools: [
          {
            name: "Agent",
            input: {
              description: "Help",
              prompt: "SUBTASK",
              subagent_type: "general-purpose",
              run_in_background: false,
            },
          },
        ],
      },
      { when: "SUBTASK", tools: [write(join(machine.project, "by-subagent.ts"))] },
      { text: "Helped." },
      ...work(machine),
    ]);
    const client = printClient(machine, model);
    await client.say(GOAL);
    const before = model.turns().length;
    await client.say("/clear");
    await client.say("Go on");
    expect(model.turns()).toHaveLength(before + 1);
    expect(handoffIn(model.last())).toMatch(WORK);
    expect(handoffIn(model.last())).toContain("- by-subagent.ts");
    // Its start, its Stop and its save. The launcher has recognised the client's SessionEnd, and started nothing.
    const journal = machine.read(join(machine.state, "journal")).split("\n").filter(Boolean);
    expect(journal.filter((line) => line === journal[0])).toHaveLength(3);
    await client.say("/clear");
    await client.say("/clear");
    await client.say("Something new");
    expect(model.last()).not.toContain(GOAL);
  });

  test.each(["manual", "automatic"])("%s compaction", async (kind) => {
    const machine = await installed();
    const model = scriptedModel([
      ...work(machine),
      { text: "One test still fails.", tokens: kind === "manual" ? 1000 : 380_000 },
    ]);
    const client = printClient(machine, model);
    await client.say(GOAL);
    await client.say("How is it going");
    if (kind === "manual") await client.say("/compact");
    await client.say("Go on");
    expect(model.last("compact")).toContain("Keep in the summary: the goal");
    expect(handoffIn(model.last())).toMatch(WORK);
    expect((await machine.baton(["show"])).stdout).toContain("> Scripted summary.");
  });

  test("a killed client's work reaches the next one, and an unattended run between gets nothing", async () => {
    const machine = await installed();
    const model = scriptedModel([...work(machine), { text: "Never arrives.", delayMs: 60_000 }]);
    const doomed = await interactiveClient(machine, model);
    await doomed.say(GOAL);
    await doomed.send("Now fix it");
    await eventually(
      "the prompt on disk",
      async () => (await machine.baton(["show"])).stdout.includes("Now fix it") && model.script.length === 0,
    );
    await doomed.kill();

    const script = printClient(machine, model);
    await script.say("Unrelated job");
    await script.quit();
    expect(model.last()).not.toContain(GOAL);

    const next = await interactiveClient(machine, model);
    await next.sees(`Baton restored "${GOAL}"`);
    await next.say("Go on");
    expect(handoffIn(model.last())).toMatch(WORK);
    expect(handoffIn(model.last())).toMatch(/ended unexpectedly.*Now fix it/s);
  });

  // The rest is about the client, whatever the runtime.
  if (runtime !== "bun") return;

  test("a command that Esc cut off may have run, and the stash that it left is named", async () => {
    const machine = await installed();
    machine.write("test.sh", "echo edited");
    const command = "git stash -q && sleep 30; git stash pop";
    const client = await interactiveClient(machine, scriptedModel([{ tools: [bash(command)] }]));
    await client.send(GOAL);
    await eventually("the stash", () => machine.git("stash", "list"));
    await client.press(KEYS.escape);
    await client.idle();
    await client.say("/clear");
    const { stdout } = await machine.baton(["show", "--injected"]);
    expect(stdout).toContain(`(stopped while running; it may have run in part) Bash: ${command}`);
    expect(stdout).toContain(`stashed, and not taken out again, by: ${command}`);
  });

  test("two terminals in one folder clear at once", async () => {
    const machine = await installed();
    const terminals = ["ALPHA", "BRAVO"].map((topic) => {
      const model = scriptedModel();
      return { topic, model, client: printClient(machine, model) };
    });
    for (const say of [(topic) => `Work on ${topic} now`, () => "/clear", () => "Go on"]) {
      await Promise.all(terminals.map(({ client, topic }) => client.say(say(topic))));
    }
    expect(terminals.map(({ model }) => model.last().match(/ALPHA|BRAVO/g))).toEqual([["ALPHA"], ["BRAVO"]]);
  });

  test("work in a worktree that Claude entered", async () => {
    const machine = await installed();
    const worktree = join(machine.project, ".claude/worktrees/side");
    const model = scriptedModel([
      { tools: [{ name: "EnterWorktree", input: { name: "side" } }] },
      { tools: [write(join(worktree, "side.ts"))] },
      { text: "Written." },
    ]);
    const client = printClient(machine, model, { args: ["--permission-mode", "bypassPermissions"] });
    await client.say(GOAL);
    await client.say("/clear");
    await client.say("Go on");
    expect(handoffIn(model.last())).toMatch(/branch worktree-side.*ALPHA.*- side\.ts.*\?\? side\.ts/s);
  });
});

test("a call that needed a yes under -p is listed with the guard's reason, not as the user's refusal", async () => {
  const machine = freshMachine();
  await machine.installShared();
  const model = scriptedModel([{ tools: [bash("baton drop 1234abcd")] }]);
  await printClient(machine, model).say(GOAL);
  const { stdout } = await machine.baton(["show"]);
  expect(stdout).toMatch(/baton drop 1234abcd\n.*Baton \(/);
  expect(stdout).not.toContain("The user refused");
});

async function rewind(client) {
  await client.press(KEYS.escape, KEYS.escape);
  await client.sees("Restore the code and/or conversation");
  await client.press(KEYS.up, KEYS.enter);
  await client.sees("1. Restore conversation");
  await client.press(KEYS.enter);
  await client.idle();
  await client.press(KEYS.ctrlU);
}

test("a rewound turn that a resume brings back is in the handoff again", async () => {
  const machine = freshMachine();
  await machine.installShared();
  const model = scriptedModel();
  const first = await interactiveClient(machine, model);
  await first.say(GOAL);
  await first.say("WRONG turn");
  await rewind(first);
  await first.say("Keep it short");
  await first.say("And make it BOLD");
  await rewind(first);
  await first.quit();
  expect((await machine.baton(["show"])).stdout).toMatch(/^(?!.*BOLD).*Keep it short/s);

  const second = await interactiveClient(machine, model, { args: ["--continue"] });
  await second.say("And blue");
  expect(model.last()).toContain("BOLD");
  await second.say("/clear");
  await second.say("Go on");
  expect(handoffIn(model.last())).toContain("BOLD");
  expect(model.last()).not.toContain("WRONG");
});

test("the real client's rewinds, refusals and answers are read right", async () => {
  const machine = freshMachine();
  await machine.installShared();
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
  const question = {
    name: "AskUserQuestion",
    input: { questions: [{ question: "Which store?", header: "Store", multiSelect: false, options }] },
  };
  const model = scriptedModel([
    { text: "WRONG reply" },
    { tools: [write(join(machine.project, "a.txt"))] },
    { tools: [question] },
    { text: "Fine." },
  ]);
  const client = await interactiveClient(machine, model, { args: ["--permission-mode", "manual"] });
  await client.say("WRONG first prompt");
  await rewind(client);
  await client.say(GOAL);
  await client.sees("Do you want to create");
  await client.press(KEYS.down, KEYS.down, KEYS.tab, "call it b.txt", KEYS.enter);
  await client.sees("SQLite");
  await client.idle();
  await client.press(KEYS.enter);
  await client.sees("Fine.");
  await client.say("WRONG again");
  await rewind(client);
  await client.say("The right turn");
  // No prompt follows these two, so the transcript does not show them.
  await client.say("WRONG once more");
  await client.say("WRONG at last");
  await rewind(client);
  await rewind(client);
  await client.say("/clear");
  await client.say("Go on");
  expect(model.last()).toMatch(
    /The right turn.*> Add a greeting.*\(refusing Write\) call it b.txt.*\(answering "Which store\?"\) Postgres/s,
  );
  expect(model.last()).not.toContain("WRONG");
});

test("accepting a plan with a cleared context gives the plan once, with the request behind it", async () => {
  const machine = freshMachine();
  machine.write(join(machine.home, ".claude/settings.json"), { showClearContextOnPlanAccept: true });
  await machine.installShared();
  const model = scriptedModel([{ text: "Planning." }]);
  const client = await interactiveClient(machine, model, { args: ["--permission-mode", "plan"] });
  await client.say(GOAL);
  machine.write(/\/\S+\/plans\/[\w-]+\.md/.exec(model.last())[0], "# Plan\n1. THE-STEP\n");
  model.script.push({ tools: [{ name: "ExitPlanMode", input: {} }] }, { text: "Implementing." });
  await client.say("Go ahead");
  await client.sees("clear context");
  await client.press(KEYS.enter);
  await client.sees("Implementing.");
  expect(
    model
      .last()
      .match(/THE-STEP|Add a greeting to ALPHA/g)
      .sort(),
  ).toEqual([GOAL, "THE-STEP"]);
  await client.idle();
  await client.say("/clear");
  await client.say("Go on");
  expect(model.last()).toMatch(/ALPHA.*## Accepted plan.*THE-STEP/s);
});

test("a resumed conversation hears only what changed in git", async () => {
  const machine = freshMachine();
  await machine.installShared();
  const model = scriptedModel();
  const first = printClient(machine, model);
  await first.say(GOAL);
  await first.quit();
  machine.commit("Meanwhile");
  await printClient(machine, model, { args: ["--continue"] }).say("Go on");
  expect(model.last()).toContain("HEAD has changed since");
  expect(model.last()).not.toContain("# Handoff");
});

test("a fork in a new client keeps what its conversation had inherited", async () => {
  const machine = freshMachine();
  await machine.installShared();
  const model = scriptedModel();
  const first = printClient(machine, model);
  for (const prompt of [GOAL, "/clear", "carry on"]) await first.say(prompt);
  await first.quit();
  const fork = printClient(machine, model, { args: ["--continue", "--fork-session"] });
  for (const prompt of ["keep going", "/clear", "Go on"]) await fork.say(prompt);
  expect(handoffIn(model.last())).toMatch(/Original request\W+(n\W+)*Add a greeting to ALPHA.*keep going/s);
});

test("an edit that the user took back by hand before /clear is told as changed", async () => {
  const machine = freshMachine();
  await machine.installShared();
  machine.write("a.txt", "old\n");
  machine.commit("Add a");
  const model = scriptedModel([{ tools: [bash("echo new > a.txt")] }, { text: "Done.", delayMs: 500 }]);
  const client = await interactiveClient(machine, model, { args: ["--allowedTools", "Bash"] });
  await client.say(GOAL);
  await client.press("!");
  await client.send("git checkout -- a.txt; git switch -qc hotfix");
  await client.idle();
  await client.say("/clear");
  await client.say("Go on");
  expect(handoffIn(model.last())).toMatch(/is now on branch hotfix .* Listed files changed since: a\.txt/);
});
