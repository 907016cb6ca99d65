import { expect, test } from "vitest";
import {
  expectNothingCleared,
  FULL,
  flight,
  HANDED_OFF,
  notes,
  RESTORED,
  slowStep,
  step,
  TASK,
} from "../autopilot/support.ts";
import { KEYS } from "../support/client.ts";
import { eventually } from "../support/fresh.ts";

const DONE = { text: "All done.", tokens: FULL };

async function started(script) {
  const scene = await flight(script);
  const client = await scene.interactive();
  await client.send(TASK);
  return { scene, client };
}

test("a half-typed prompt stays, in the middle of a turn and at its end", async () => {
  const { scene, client } = await started([notes("A."), slowStep(FULL), DONE]);
  await scene.toolIsRunning();
  await client.press("and also the");
  await client.sees("and also the");
  scene.finishTool();
  await client.sees("All done.");
  await client.idle();
  expect(client.screen()).toMatch(/waits: a prompt is half typed.*❯.and also the/s);
  expect(scene.notesRequests()).toEqual([]);
  expectNothingCleared(scene);
});

test("a prompt begun while the notes are written stays", async () => {
  const typed = Promise.withResolvers();
  const { scene, client } = await started([notes("A.", { until: typed.promise }), DONE]);
  await scene.notesAreAsked();
  await client.press("and also the");
  await client.sees("and also the");
  typed.resolve();
  await client.sees(/waits: a prompt is half typed.*❯.and also the/s);
  expectNothingCleared(scene);
});

test("a queued prompt is read in the old context, and the notes then cover it", async () => {
  const { scene, client } = await started([notes("A."), slowStep(FULL), step(2, FULL), { text: "All done." }]);
  await scene.toolIsRunning();
  await client.send("Use tabs as well.");
  // The screen shows it as queued before the client's hooks have let it through.
  const { machine } = scene;
  const transcripts = () => machine.files(`${machine.home}/.claude/projects`).map((file) => machine.read(file));
  await eventually("the queued prompt", () => /"enqueue".*Use tabs as well/.test(transcripts().join("\n")));
  await Bun.sleep(1000);
  expect(scene.notesRequests()).toEqual([]);
  scene.finishTool();
  await client.sees("All done.");
  expect(scene.work()[1].text).toContain("Use tabs as well.");
  expect(scene.work()[1].text).not.toContain(RESTORED);
  expect(scene.notesRequests().map(({ text }) => text.includes("Use tabs as well."))).toEqual([true]);
  expect(scene.context()).toMatch(/# Handoff \(history.*Use tabs as well/s);
});

test("an open dialog stays", async () => {
  const { scene, client } = await started([notes("A."), slowStep(FULL), DONE]);
  await scene.toolIsRunning();
  await client.send("/config");
  await client.sees("Auto-compact");
  scene.finishTool();
  await eventually("the next step", () => scene.work().length === 2);
  await client.idle();
  expect(client.screen()).toContain("Auto-compact");
  await client.press(KEYS.escape, KEYS.escape);
  await client.sees("waits: a dialog is open");
  expect(scene.notesRequests()).toEqual([]);
  expectNothingCleared(scene);
});

test("a question stays until it is answered, and Stop does not bury it", async () => {
  const question = { text: "Should I use nom or pest?", tokens: FULL };
  const { scene, client } = await started([notes("A."), question, DONE]);
  await client.sees("waits: Claude has asked you something");
  expect(scene.model.turns()).toHaveLength(1);
  expectNothingCleared(scene);
  await client.send("Take nom.");
  await client.sees(HANDED_OFF);
  expect(scene.notesRequests()[0].text).toMatch(/nom or pest.*Take nom/s);
});
