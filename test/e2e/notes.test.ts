import { describe, expect, test } from "vitest";
import { interactiveClient, printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { scriptedModel } from "../support/model.ts";

const GOAL = "Add a greeting to ALPHA";
const REQUEST = '"## Handoff notes"';
const NOTES = "## Handoff notes\nChose SQLite because it needs no server.";

describe.each(RUNTIMES)("the real client, on %s", (runtime) => {
  async function start(script) {
    const machine = freshMachine({ runtime });
    await machine.installShared(runtime === "bun" ? "project" : "user");
    return { machine, model: scriptedModel(script) };
  }

  test("at the threshold, in plan mode: notes, /clear, and the notes in the next request", async () => {
    const { machine, model } = await start([
      { text: "The real reply.", tokens: 210_000 },
      { when: REQUEST, text: NOTES, tokens: 211_000 },
    ]);
    const client = await interactiveClient(machine, model, { args: ["--permission-mode", "plan"] });
    await client.say(GOAL);
    await client.sees("/clear is safe");
    expect(client.screen()).toMatch(/Stop hook says: Context 53% full.*next steps\.\s*\n\W*Handoff notes/);
    expect(client.screen()).not.toMatch(/problem|error/i);
    await client.say("/clear");
    await client.sees("Baton restored");
    await client.say("Go on");
    expect(model.last()).toMatch(
      /## Notes\n\n> \(written less than a minute ago\)\n> Chose SQLite.*ALPHA.*## Last reply\n\n> The real reply\./s,
    );
  });

  // The rest is about the client, whatever the runtime.
  if (runtime !== "bun") return;

  test("a model that ignores the request is not asked again", async () => {
    const { machine, model } = await start(
      ["First.", "No notes from me.", "Second."].map((text) => ({ text, tokens: 210_000 })),
    );
    const client = await interactiveClient(machine, model);
    await client.say(GOAL);
    await client.sees("No notes from me.");
    await client.say("More");
    expect(model.turns()).toHaveLength(3);
    expect(model.last().split(REQUEST)).toHaveLength(2);
  });

  test("/handoff reaches the next start, and /handoff resume any conversation, with no permission prompt", async () => {
    const { machine, model } = await start([{ text: "The real reply." }, { when: REQUEST, text: NOTES }]);
    const manual = { args: ["--permission-mode", "manual"] };
    const first = await interactiveClient(machine, model, manual);
    await first.say(GOAL);
    await first.say("/handoff the storage choice");
    await first.sees("the next fresh start here picks it up");
    expect(model.last()).toContain("arguments: the storage choice");
    await first.quit();

    const second = await interactiveClient(machine, model, manual);
    await second.say("Go on");
    expect(model.last()).toMatch(/Chose SQLite.*ALPHA.*The real reply/s);

    const [{ id }] = JSON.parse((await machine.baton(["list", "--json"])).stdout).slice(-1);
    const third = await interactiveClient(machine, model, manual);
    await third.say("Unrelated");
    expect(model.last()).not.toContain("SQLite");
    await third.say(`/handoff resume ${id.slice(0, 8)}`);
    await third.sees("Baton restored");
    await third.idle();
    expect(model.last()).toMatch(/Chose SQLite.*ALPHA/s);
  });

  test("-p gives the real reply, however full the context", async () => {
    const { machine, model } = await start([{ text: "The real reply.", tokens: 340_000 }]);
    expect(await printClient(machine, model).say(GOAL)).toBe("The real reply.");
    expect(model.turns()).toHaveLength(1);
  });
});
