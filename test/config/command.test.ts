import { join } from "node:path";
import { expect, test } from "vitest";
import { install } from "../install/support.ts";
import { freshMachine } from "../support/fresh.ts";

const PROJECT = ".claude/baton.json";

async function config(machine, options) {
  const { code, stdout } = await machine.baton(["config", "--json"], options);
  return { code, ...JSON.parse(stdout) };
}

test("each value says where it came from, also from a subfolder", async () => {
  const machine = freshMachine();
  const user = machine.write(join(machine.home, PROJECT), { context: { env: ["A"] }, gate: { timeoutSeconds: 5 } });
  const project = machine.write(PROJECT, { context: { env: ["B"] }, gate: { timeoutSeconds: 9, command: "make" } });
  await install(machine, "--user", "--without", "notify");
  const options = { cwd: join(machine.write("src/a.ts", ""), ".."), env: { BATON_DISABLE: "format" } };
  expect((await config(machine, options)).settings).toMatchObject({
    "context.env": { value: ["A", "B"], from: [user, project] },
    "gate.timeoutSeconds": { value: 9 },
    "gate.command": { value: "", from: ["default"], waiting: "make" },
    "features.handoff": { value: true, from: ["default"] },
    "features.format": { value: false, from: ["BATON_DISABLE"] },
    "features.notify": { value: false, from: [join(machine.home, ".claude/hooks/baton/install.json")] },
  });
  expect((await machine.baton(["config", "gate.command"])).stdout).toBe(
    'gate.command = ""  default\n  after `baton trust`: "make"\n',
  );

  await install(machine, "--project");
  expect((await config(machine)).settings["gate.command"]).toEqual({ value: "make", from: [project] });
});

test("a webhook's secret path is not printed", async () => {
  const machine = freshMachine({ git: false });
  machine.write(join(machine.home, PROJECT), { notify: { webhook: "https://ntfy.example/my-topic" } });
  expect((await config(machine)).settings["notify.webhook"].value).toBe("https://ntfy.example/[redacted]");
});

const CLEAN = '{\n  "gate": {\n    "timeoutSeconds": 7\n  }\n}\n';

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["comments and trailing commas", `// mine\n${CLEAN.replace("7", "7, /* slow */")}\n\n`],
])("a file with %s reads as a clean one", async (_name, text) => {
  const machine = freshMachine({ git: false });
  machine.write(PROJECT, text);
  expect(await config(machine)).toMatchObject({
    code: 0,
    problems: [],
    settings: { "gate.timeoutSeconds": { value: 7 } },
  });
});

test.each([
  [CLEAN.replace("gate", "gaet"), 'line 2: unknown key "gaet". Did you mean "gate"?'],
  [CLEAN.replace("timeoutS", "timeouts"), 'line 3: unknown key "gate.timeoutseconds". Did you mean "timeoutSeconds"?'],
  [CLEAN.replace("7", '"7"'), 'line 3: "gate.timeoutSeconds" must be a whole number'],
  ['{ "format": { "formatters": [] } }', 'line 1: "format.formatters" must be an object'],
  ['{ "format": { "formatters": { "prototype": { "command": 5 } } } }', 'line 1: "format.formatters" must be'],
  ['{ "guard": { "rules": [] } }', 'line 1: "guard.rules" must be an object'],
  [CLEAN.replace(": 7", " 7"), "line 3: invalid JSON (colon expected)"],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "Save it as UTF-8"],
])("%j keeps the default, and the cause is named", async (text, cause) => {
  const machine = freshMachine({ git: false });
  machine.write(PROJECT, text);
  const settings = { "gate.timeoutSeconds": { from: ["default"] } };
  expect(await config(machine)).toMatchObject({ code: 1, problems: [expect.stringContaining(cause)], settings });
});

test("BATON_DISABLE turns off all features, or the named ones, for one launch", async () => {
  const machine = freshMachine({ git: false });
  const acts = async (BATON_DISABLE) =>
    (await machine.hook("pre-compact", {}, { env: { BATON_DISABLE } })).stdout !== "";
  const values = ["", "format", "format,handoff", "ALL", "1"];
  expect(await Promise.all(values.map(acts))).toEqual([true, true, false, false, false]);
});

test.each([
  ["{'gate': {}}", "single quotes"],
  ["{“gate”: {}}", "curly quotes"],
  ["# Mine\n{}", "a comment that starts with #"],
  ["```json\n{}\n```", "a Markdown fence"],
  ['{\u00a0"gate": {}}', "a no-break space"],
  ['{"features": {"gate": False}}', "a word without double quotes"],
])("%j is refused for %s", async (text, cause) => {
  const machine = freshMachine({ git: false });
  machine.write(".claude/baton.json", text);
  expect((await machine.baton(["config"])).stderr).toContain(`line 1: invalid JSON (${cause}`);
});
