import { join } from "node:path";
import { expect, test } from "vitest";
import { webhookServer } from "../notify/rig.ts";
import { interactiveClient, KEYS, printClient } from "../support/client.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { scriptedModel, write } from "../support/model.ts";

async function installed(runtime, notify) {
  const machine = freshMachine({ runtime });
  machine.write(join(machine.home, ".claude/settings.json"), { preferredNotifChannel: "notifications_disabled" });
  machine.write(join(machine.home, ".claude/baton.json"), { notify });
  await machine.installShared();
  return machine;
}

test("the terminal gets one notice each for a permission, a long turn and an API error", async () => {
  const machine = await installed("bun", { afterSeconds: 5 });
  const script = [
    { text: "Hello." },
    { tools: [write(join(machine.project, "a.txt"))] },
    { text: "Done." },
    // The client tries again before it gives up.
    ...Array(5).fill({ error: "No luck" }),
  ];
  const options = { args: ["--permission-mode", "manual"], env: { TERM: "xterm-kitty" } };
  const client = await interactiveClient(machine, scriptedModel(script), options);
  const notices = () => [...client.raw().matchAll(/\]99;[^;]*p=body;(.*?”)/g)].map(([, body]) => body);
  const nextNotice = (count) =>
    eventually(
      () => `notice ${count} on:\n${client.screen()}`,
      () => notices()[count - 1],
      30_000,
    );

  await client.say("Greet me");
  await client.send("Write a file");
  await nextNotice(1);
  await client.press(KEYS.enter);
  await nextNotice(2);
  await client.send("Once more");
  await nextNotice(3);
  expect(notices()).toEqual([
    expect.stringMatching(/^Claude needs your permission.* · “Write a file”$/),
    expect.stringMatching(/^Finished after \d+ s · “Write a file”$/),
    expect.stringMatching(/^Stopped by an API error.*No luck · “Once more”$/),
  ]);
  expect(client.raw()).toContain("p=title;Claude Code: project (main)");
});

test("a webhook that never answers gets the notice of a print run and does not hold it up, on Deno", async () => {
  const server = webhookServer(() => new Promise(() => {}));
  const machine = await installed("deno", { afterSeconds: 0, channel: "none", webhook: `http://${server.host}/topic` });
  const client = printClient(machine, scriptedModel([{ text: "Done." }]));
  expect(await client.say("Tidy up")).toBe("Done.");
  await client.quit();
  expect((await server.first()).body).toMatch(/^Finished after \d+ s · “Tidy up”$/);
  // The log would name the webhook if its time had run out.
  expect(machine.files(machine.state).filter((file) => file.endsWith("log.jsonl"))).toEqual([]);
});
