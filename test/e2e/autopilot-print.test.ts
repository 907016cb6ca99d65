import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  expectLongTaskCarried,
  expectNothingCleared,
  FULL,
  flight,
  longTask,
  notes,
  RESTORED,
  slowStep,
  step,
  TASK,
} from "../autopilot/support.ts";
import { eventually } from "../support/fresh.ts";
import { bash } from "../support/model.ts";

const DONE = { text: "Done." };

test.each([
  ["bun", "user"],
  ["deno", "project"],
])("on %s, from a %s install, one prompt runs through three handoffs to its real result", async (runtime, scope) => {
  const scene = await flight(longTask, { runtime, scope });
  expect(await scene.print(TASK)).toBe("The port is done.");
  expectLongTaskCarried(scene);
});

test("the JSON result is the last reply, also when that reply passes the threshold", async () => {
  const scene = await flight([notes("A."), step(1, FULL), step(2), { ...DONE, tokens: FULL }]);
  expect(JSON.parse(await scene.print(TASK, ["--output-format", "json"]))).toMatchObject({
    result: "Done.",
    is_error: false,
  });
  expect(scene.cleared()).toHaveLength(1);
  expect(scene.notesRequests()).toHaveLength(1);
});

test("the threshold is a share of the client's real compaction window", async () => {
  const scene = await flight([notes("A."), step(1, 140_000), step(2, 160_000), DONE]);
  await scene.print(TASK, ["--autocompact", "300000"]);
  expect(scene.notesRequests().map(({ text }) => text.includes("ran-2"))).toEqual([true]);
  expect(scene.cleared()).toHaveLength(1);
});

test("installed for both the user and the project, it hands off once", async () => {
  const scene = await flight([notes("A."), notes("B."), step(1, FULL), DONE]);
  await scene.machine.install("project", "--autopilot");
  expect(await scene.print(TASK)).toBe("Done.");
  expect([scene.cleared().length, scene.notesRequests().length, scene.work().length]).toEqual([1, 1, 2]);
});

test("it hands off where the skills folder alone is a link into dotfiles", async () => {
  const scene = await flight([notes("A."), step(1, FULL), DONE]);
  const [skills, dotfiles] = [join(scene.machine.home, ".claude/skills"), join(scene.machine.root, "my skills")];
  renameSync(skills, dotfiles);
  symlinkSync(dotfiles, skills);
  expect(await scene.print(TASK)).toBe("Done.");
  expect(scene.cleared()).toHaveLength(1);
});

test("a /goal is set again in the fresh context", async () => {
  const scene = await flight([notes("A."), step(1, FULL), step(2), step(3, FULL), notes("B."), DONE]);
  expect(await scene.print("/goal every test passes")).toBe("Done.");
  expect(scene.cleared()).toHaveLength(2);
  expect(scene.context()).toContain(RESTORED);
  expect(scene.context()).toContain("Goal set: every test passes");
});

test("so is one that a resume has brought back", async () => {
  const scene = await flight([notes("A."), step(1), step(2, FULL), DONE]);
  const stopped = scene.stream();
  scene.model.script.unshift(slowStep());
  stopped.send("/goal every test passes");
  await scene.toolIsRunning();
  await eventually("the goal's record", () =>
    scene.machine
      .files(join(scene.machine.home, ".claude/projects"))
      .some((path) => scene.machine.read(path).includes("goal_status")),
  );
  await stopped.kill();
  scene.finishTool();
  await scene.print("Go on", ["--continue"]);
  expect(scene.cleared()).toHaveLength(1);
  expect(scene.context()).toContain("Goal set: every test passes");
});

test("when another mod refuses the /clear, Claude is still told to go on", async () => {
  const scene = await flight([notes("A."), step(1, FULL), DONE]);
  const plugin = join(scene.machine.home, ".claude/skills/keeper");
  scene.machine.write(join(plugin, ".claude-plugin/plugin.json"), { name: "keeper" });
  scene.machine.write(join(plugin, "hooks/hooks.json"), { modules: ["./keep.js"] });
  scene.machine.write(
    join(plugin, "hooks/keep.js"),
    'export const register = (on) => { on("session.load", () => ({ skip: "no" })); };',
  );
  expect(await scene.print(TASK)).toMatch(/Done\.$/);
  expect(scene.context()).toMatch(/ran-1.*called off/s);
  expectNothingCleared(scene);
});

describe("it does not clear", () => {
  test.each([
    ["the request for notes fails", { error: "Overloaded" }, "the request for notes failed"],
    ["Claude writes no notes", { text: "I would rather not." }, "Claude wrote no notes"],
  ])("when %s, and compaction goes ahead after one more try", async (_name, failure, line) => {
    const steps = [FULL, FULL, 340_000, 350_000, 380_000].map((tokens, index) => step(index, tokens));
    // The client repeats a request that fails.
    const failures = Array.from({ length: 20 }, () => notes("", failure));
    const scene = await flight([...failures, step("first"), ...steps, DONE]);
    const client = scene.stream();
    expect(await client.say(TASK)).toBe("Done.");
    expect(new Set(scene.notesRequests().map(({ text }) => /ran-\d(?!.*ran-)/s.exec(text)[0]))).toEqual(
      new Set(["ran-0", "ran-2"]),
    );
    expect(client.lines()).toEqual([expect.stringContaining(line)]);
    expect(scene.cleared()).toEqual([]);
    expect(scene.context()).toContain("Scripted summary.");
  });

  test("a context that was compacted a moment ago", async () => {
    const scene = await flight([notes("A."), step(1), step(2), step(3, 380_000), step(4), DONE]);
    expect(await scene.print(TASK)).toBe("Done.");
    expect(scene.context()).toContain("Scripted summary.");
    expect([scene.cleared(), scene.notesRequests()]).toEqual([[], []]);
  });

  test("when the handoff cannot be written", async () => {
    const scene = await flight([notes("A."), step(1, FULL), step(2, FULL), DONE]);
    scene.machine.write(join(scene.machine.state, "handoffs"), "a file where the folder should be");
    const client = scene.stream();
    expect(await client.say(TASK)).toBe("Done.");
    expect(client.lines()).toEqual([expect.stringMatching(/^Did not clear: .*handoffs/)]);
    expectNothingCleared(scene);
  });

  test("when no hook is there to restore the handoff", async () => {
    const scene = await flight([notes("A."), step(1, FULL), DONE]);
    rmSync(join(scene.machine.home, ".claude/settings.json"));
    const client = scene.stream();
    expect(await client.say(TASK)).toBe("Done.");
    expect(client.lines()).toEqual([expect.stringContaining("baton doctor")]);
    expect(scene.notesRequests()).toEqual([]);
  });

  test("when the client keeps no transcript", async () => {
    const scene = await flight([notes("A."), step(1, FULL), DONE]);
    expect(await scene.print(TASK, ["--no-session-persistence"])).toBe("Done.");
    expectNothingCleared(scene);
  });

  test("while a background task runs, but does once it has ended", async () => {
    const background = bash("until [ -e ~/go ]; do sleep 0.05; done", { run_in_background: true });
    const taskEnds = Promise.withResolvers();
    const scene = await flight([
      ...["A.", "B."].map((text) => notes(text)),
      { tools: [background], tokens: FULL },
      step(1, FULL),
      step(2, FULL, { until: taskEnds.promise }),
      { ...DONE, when: RESTORED },
      ...Array.from({ length: 200 }, () => ({ when: "ran-2", tools: [bash("sleep 0.1")], tokens: FULL })),
    ]);
    const client = scene.stream();
    client.send(TASK);
    await eventually("two steps past the threshold", () => scene.work().length === 3);
    expectNothingCleared(scene);
    scene.finishTool();
    taskEnds.resolve();
    await client.finishes("Done.");
    expect(client.lines()).toEqual(["The handoff waits: a background task is running."]);
    expect(scene.cleared()).toHaveLength(1);
  });

  test("when a prompt is queued while the notes are written", async () => {
    const sent = Promise.withResolvers();
    const scene = await flight([notes("A.", { until: sent.promise }), step(1, FULL), DONE]);
    const client = scene.stream();
    client.send(TASK);
    await scene.notesAreAsked();
    client.send("Use tabs as well.");
    sent.resolve();
    await client.finishes("ok");
    await client.quit();
    expect(scene.context()).toContain("Use tabs as well.");
    expectNothingCleared(scene);
  });

  test.each([
    ["features.autopilot is false", { config: { features: { autopilot: false } } }, {}],
    ["the threshold is off", { config: { handoff: { notesAt: "off" } } }, {}],
    ["BATON_DISABLE names the handoff", {}, { env: { BATON_DISABLE: "handoff" } }],
  ])("when %s", async (_name, install, options) => {
    const scene = await flight([notes("A."), step(1, FULL), DONE], install);
    const client = scene.stream(options);
    expect(await client.say(TASK)).toBe("Done.");
    expect([client.lines(), scene.notesRequests()]).toEqual([[], []]);
  });
});

describe("it pauses", () => {
  test("when the fresh context starts past the threshold", async () => {
    const scene = await flight([notes("A."), notes("B."), step(1, FULL), step(2, FULL), step(3, 340_000), DONE]);
    const client = scene.stream();
    client.send(TASK);
    await client.finishes("Done.");
    expect(client.lines()).toEqual([expect.stringContaining("already past the threshold")]);
    expect(scene.cleared()).toHaveLength(1);
  });

  test("after the set number of handoffs, until the user's next prompt", async () => {
    const round = [step("small"), step("large", FULL)];
    const script = [
      notes("A."),
      notes("B."),
      notes("C."),
      ...round,
      ...round,
      ...round,
      step(1, FULL),
      { ...DONE, tokens: FULL },
    ];
    const scene = await flight([...script, step(2, FULL), { text: "Done again." }], {
      config: { autopilot: { maxHandoffs: 2 } },
    });
    const client = scene.stream();
    client.send(TASK);
    await client.finishes("Done.");
    expect(client.lines()).toEqual([expect.stringContaining("Paused until your next prompt")]);
    expect(scene.cleared()).toHaveLength(2);
    client.send("Now the lexer.");
    await client.finishes("Done again.");
    expect(scene.cleared()).toHaveLength(3);
    expect(scene.context()).toContain("Now the lexer.");
  });
});
