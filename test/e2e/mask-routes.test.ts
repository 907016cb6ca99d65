import { join } from "node:path";
import { expect, test } from "vitest";
import { expectMasked, IN_FILE, leakyLine, maskedScene } from "../mask/support.ts";
import { interactiveClient, printClient } from "../support/client.ts";
import { eventually } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";
import { bash, write } from "../support/model.ts";

const TOOL_ROUTES = ["passing", "failing", "read", "grep", "mcp", "mcp-error", "large"];
const OTHER_ROUTES = ["subagent", "monitor", "mention", "bang"];
const SERVERS = { files: { command: process.execPath, args: [join(CHECKOUT, "test/mask/mcp-server.ts")] } };
const ARGS = [
  ...["--permission-mode", "acceptEdits", "--mcp-config", JSON.stringify({ mcpServers: SERVERS })],
  ...["--allowedTools", "Bash,Grep,Monitor,Agent,mcp__files__show"],
];

async function sceneOfRoutes(options) {
  const scene = await maskedScene(options);
  for (const route of [...TOOL_ROUTES, ...OTHER_ROUTES]) scene.machine.write(`${route}.log`, `${leakyLine(route)}\n`);
  return scene;
}

const seen = ({ model }) => model.requests.map(({ text }) => text).join("\n");

async function takeToolRoutes(scene, client) {
  const { machine, model, will } = scene;
  const path = (route) => join(machine.project, `${route}.log`);
  will(
    bash("cat passing.log"),
    bash("cat failing.log >&2; exit 3"),
    { name: "Read", input: { file_path: path("read") } },
    // The transcript's record of a Read must hold no more than Claude is shown.
    { name: "Read", input: { file_path: machine.write("wide.log", `${"x ".repeat(5000)}${leakyLine("wide")}\n`) } },
    { name: "Grep", input: { pattern: "saw", path: path("grep"), output_mode: "content" } },
    { name: "mcp__files__show", input: { path: path("mcp") } },
    { name: "mcp__files__show", input: { path: path("mcp-error"), fails: true } },
    // The second copy is past the preview, but in the part that the transcript keeps.
    bash("cat large.log; seq 2000; cat large.log; seq 20000"),
  );
  await client.say("Look at @mention.log and run things");
  await eventually("the last result", () => model.last().includes("large saw"));
  for (const route of [...TOOL_ROUTES, "mention"]) expectMasked(model.last(), route);
  expect(model.last().match(/Baton has replaced a secret/g)).toHaveLength(1);

  will({
    name: "Monitor",
    input: { command: "cat monitor.log", description: "watch", timeout_ms: 9000, persistent: false },
  });
  await client.say("Watch it");
  await eventually("the monitor's event", () => seen(scene).includes("monitor saw"));
  expectMasked(seen(scene), "monitor");
}

async function takeSubagentRoute(scene, client) {
  scene.model.script.push({
    when: "Delegate",
    tools: [{ name: "Agent", input: { description: "look", prompt: "Inspect the log" } }],
  });
  const once = scene.model.requests.length;
  // Only the subagent's requests lack the first prompt, but both hold this one.
  scene.model.script.push(...[1, 2].map(() => ({ when: "Inspect the log", tools: [bash("cat subagent.log")] })));
  await client.say("Delegate");
  const ofSubagent = () =>
    scene.model.requests.slice(once).find(({ text }) => !text.includes("Delegate") && text.includes("subagent saw"));
  const { text } = await eventually("the subagent's result", ofSubagent);
  expectMasked(text, "subagent");
  expect(text).toContain("Baton has replaced a secret");
}

async function editAcrossTheMask({ machine, model, will, placeholder }, client) {
  const file_path = machine.write("local/settings.ini", `name=old\nkey=${IN_FILE}\nend=1\n`);
  will({ name: "Read", input: { file_path } });
  await client.say("Read the settings");
  const key = `key=${placeholder("DB_PASSWORD")}`;
  await eventually("the read", () => model.last().includes(key));
  will({ name: "Edit", input: { file_path, old_string: `name=old\n${key}`, new_string: `name=new\n${key}` } });
  await client.say("Edit them");
  await eventually("the edit", () => machine.read(file_path) === `name=new\nkey=${IN_FILE}\nend=1\n`);
  will(write(file_path, `${key}\nend=2\n`), {
    name: "Edit",
    input: { file_path, old_string: "end=2", new_string: "end=3" },
  });
  await client.say("Write them");
  await eventually("the write", () => machine.read(file_path) === `key=${IN_FILE}\nend=3\n`);
}

test("under -p, no route brings a secret to the model or the transcript, and edits keep it", async () => {
  const scene = await sceneOfRoutes({ runtime: "deno", flags: ["--autopilot"] });
  const client = printClient(scene.machine, scene.model, { args: ARGS });
  await editAcrossTheMask(scene, client);
  await takeToolRoutes(scene, client);
  await takeSubagentRoute(scene, client);
  await client.quit();
  expect(scene.records().join()).toContain("failing saw [masked:");
  expect(scene.leaks()).toEqual([]);
});

test("the same holds in a terminal, with a ! command too", async () => {
  const scene = await sceneOfRoutes({ scope: "project", flags: ["--autopilot"] });
  const client = await interactiveClient(scene.machine, scene.model, { args: ARGS });
  await editAcrossTheMask(scene, client);
  await takeToolRoutes(scene, client);
  await client.idle();
  await client.press("!");
  await client.send("cat bang.log");
  await client.idle();
  await takeSubagentRoute(scene, client);
  expectMasked(seen(scene), "bang");
  expect(client.screen()).not.toContain("did not load");
  expect(client.raw()).not.toMatch(/system-reminder|placeholder/);
  expect(client.raw()).toContain("Masked");
  await client.idle();
  await client.quit();
  expect(scene.leaks()).toEqual([]);
});

test("without masking, the same check finds the secrets", async () => {
  const scene = await sceneOfRoutes({ flags: ["--without", "mask"] });
  scene.will(bash("cat passing.log"));
  const client = printClient(scene.machine, scene.model);
  await client.say("Go");
  await client.quit();
  expect(scene.leaks().length).toBeGreaterThanOrEqual(6);
  expect(JSON.stringify(client.events())).not.toContain("did not load");
});
