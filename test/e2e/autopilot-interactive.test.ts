import { join } from "node:path";
import { expect, test } from "vitest";
import {
  expectLongTaskCarried,
  FULL,
  flight,
  HANDED_OFF,
  longTask,
  notes,
  RESTORED,
  step,
  TASK,
} from "../autopilot/support.ts";
import { eventually } from "../support/fresh.ts";
import { bash } from "../support/model.ts";

test.each([
  ["bun", "project"],
  ["deno", "user"],
])("on %s, from a %s install, one prompt runs through three handoffs with no key pressed", async (runtime, scope) => {
  const scene = await flight(longTask, { runtime, scope });
  scene.machine.commit("Add Baton");
  const client = await scene.interactive();
  await client.send(TASK);
  await client.sees("The port is done.");
  await client.idle();
  expectLongTaskCarried(scene);
  expect(client.screen().match(/Baton|baton-\w+:/g), client.screen()).toHaveLength(1);
  expect(client.screen()).toContain("accept edits on");
  expect(scene.machine.git("status", "--short", "--ignored")).toBe("?? part1.rs\n?? part2.rs\n?? part3.rs");
});

test("at the end of a turn it clears and waits, and its line leads back to the old conversation", async () => {
  const scene = await flight([
    notes("Chose nom."),
    { tools: [bash("cd src")] },
    { text: "The parser is ported.", tokens: FULL },
    { tools: [bash("pwd")] },
  ]);
  scene.machine.write("src/lib.rs", "");
  const client = await scene.interactive();
  await client.send(TASK);
  await client.sees(`${HANDED_OFF} 250,000 tokens`);
  await client.idle();
  // Neither Stop nor the fresh context has spoken to the model.
  expect([scene.work().length, scene.notesRequests().length]).toEqual([2, 1]);
  expect(scene.notesRequests()[0].text).toContain("The parser is ported.");
  const [resume] = /\/resume [\w-]{36}/.exec(client.screen());

  await client.say("Now the lexer.");
  for (const kept of [RESTORED, TASK, "Chose nom.", "The parser is ported."]) expect(scene.context()).toContain(kept);
  expect(scene.toolResults()).toEqual([join(scene.machine.project, "src")]);
  expect(client.screen()).not.toContain("The parser is ported.");
  await client.send(resume);
  await client.sees("● The parser is ported.");
});

test("plan mode, the worktree and the folder in it are the same afterwards", async () => {
  const folder = "it's $a dir";
  const scene = await flight([
    notes("A."),
    { tools: [{ name: "EnterWorktree", input: { name: "port" } }] },
    { tools: [bash("cd it*")] },
    { tools: [{ name: "EnterPlanMode", input: {} }], tokens: FULL },
    { tools: [bash("pwd")] },
    { text: "Planned." },
  ]);
  scene.machine.write(`${folder}/file`, "");
  scene.machine.commit("Add a folder");
  // Claude must not be told to go on before a slow hook has restored the handoff.
  const settings = join(scene.machine.home, ".claude/settings.json");
  scene.machine.write(settings, scene.machine.read(settings).replace(/exec(?=.*session-start)/, "sleep 1; exec"));
  const client = await scene.interactive();
  await client.send(TASK);
  await client.sees("Planned.");
  expect(scene.cleared()).toHaveLength(1);
  expect(scene.toolResults()).toEqual([join(scene.machine.project, ".claude/worktrees/port", folder)]);
  expect(scene.context()).toContain(TASK);
  expect(scene.context()).toMatch(/plan mode is active/i);
  expect(client.screen()).toContain("plan mode on");
});

test("with autopilot turned off, Stop asks for the notes as it otherwise does", async () => {
  const scene = await flight([step(1, FULL), { text: "Done.", tokens: FULL }, notes("A.", { when: "Handoff notes" })]);
  const client = await scene.interactive({ env: { BATON_DISABLE: "autopilot" } });
  await client.send(TASK);
  await client.sees("/clear is safe");
  expect(scene.cleared()).toEqual([]);
});

test("the gate and the notice treat the contexts of one prompt as one turn", async () => {
  const config = { gate: { command: "test ! -e bug" }, notify: { afterSeconds: 1 } };
  const fix = { when: "test ! -e bug", tools: [bash("rm bug")] };
  const script = [
    notes("A."),
    { tools: [bash("touch bug; sleep 1")], tokens: FULL },
    { text: "Done." },
    fix,
    { text: "Fixed." },
  ];
  const scene = await flight(script, { config });
  const client = await scene.interactive({ env: { TERM: "xterm-kitty" } });
  const notices = () => [...client.raw().matchAll(/\]99;[^;]*p=body;(.*?”)/g)].map(([, body]) => body);
  await client.send(TASK);
  await client.sees("Fixed.");
  await eventually("a notice", () => notices().length > 0);
  expect(scene.cleared()).toHaveLength(1);
  expect(notices()).toEqual([expect.stringMatching(/^Finished after \d+ s · “Port the parser/)]);
});
