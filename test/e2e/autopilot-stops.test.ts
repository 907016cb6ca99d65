import { expect, test } from "vitest";
import { expectNothingCleared, FULL, flight, notes, step, TASK } from "../autopilot/support.ts";
import { KEYS } from "../support/client.ts";
import { bash } from "../support/model.ts";

const DONE = { text: "All done.", tokens: FULL };

/** A client whose request for notes has gone out, and is answered on `release`. */
async function writingNotes(...script) {
  const { promise, resolve: release } = Promise.withResolvers();
  const scene = await flight([notes("A.", { until: promise }), ...script]);
  const client = await scene.interactive();
  await client.send(TASK);
  await scene.notesAreAsked();
  await client.sees("Writing handoff notes");
  const notesEnd = () => client.sees({ test: (screen) => !screen.includes("Writing handoff notes") });
  return { scene, client, release, notesEnd };
}

test.each([
  ["in the middle of a turn", step(1, FULL)],
  ["at the end of a turn", DONE],
])("Esc stops it %s", async (_name, reply) => {
  const { scene, client, release, notesEnd } = await writingNotes(reply);
  await client.press(KEYS.escape);
  await notesEnd();
  release();
  await client.idle();
  expect(scene.work()).toHaveLength(1);
  expect(client.screen()).not.toContain("Did not clear");
  expectNothingCleared(scene);
});

test("a prompt sent while the notes are written goes to the old context at once", async () => {
  const { scene, client, release } = await writingNotes(DONE, { text: "Tabs it is." });
  await client.send("Use tabs as well.");
  await client.sees("Tabs it is.");
  release();
  await client.idle();
  expectNothingCleared(scene);
});

test("a shell command that the user runs while the notes are written keeps its output", async () => {
  const { scene, client, release, notesEnd } = await writingNotes(DONE);
  await client.press("!");
  await client.send("printf 'out-%s' put");
  await notesEnd();
  release();
  await client.sees("out-put");
  await client.idle();
  expectNothingCleared(scene);
});

test("the user's own /clear, typed while the notes are written, is the only one", async () => {
  const { scene, client, release } = await writingNotes(step(1, FULL));
  await client.send("/clear");
  release();
  await client.sees("Baton restored");
  await client.idle();
  expect([scene.cleared().length, scene.work().length]).toEqual([1, 1]);
});

test("a turn that ends with a background task running is not cleared", async () => {
  const background = bash("while [ -d ~ ]; do sleep 0.2; done", { run_in_background: true });
  const scene = await flight([notes("A."), { tools: [background] }, DONE]);
  const client = await scene.interactive();
  await client.send(TASK);
  await client.sees("waits: a background task is running");
  expect(scene.notesRequests()).toEqual([]);
  expectNothingCleared(scene);
});

test("/handoff is left to the user who typed it", async () => {
  const scene = await flight([{ text: "Started." }, notes("Mine.", { tokens: FULL }), notes("Autopilot's.")]);
  const client = await scene.interactive();
  await client.say(TASK);
  await client.send("/handoff");
  await client.sees("the next fresh start here picks it up");
  await client.idle();
  expect(scene.notesRequests()).toHaveLength(1);
  expectNothingCleared(scene);
});
