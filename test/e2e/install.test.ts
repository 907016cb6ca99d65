import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, doctor, hooked } from "../doctor/support.ts";
import { install, mustRun, sharedBaton } from "../install/support.ts";
import { printClient } from "../support/client.ts";
import { freshMachine } from "../support/fresh.ts";
import { TOOLS } from "../support/machine.ts";
import { scriptedModel, write } from "../support/model.ts";

const claude = (machine, ...args) =>
  mustRun(machine, [join(TOOLS, "claude"), ...args], {
    env: {
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_TMPDIR: machine.env.TMPDIR,
      XDG_RUNTIME_DIR: machine.env.TMPDIR,
    },
  });

async function bundle(machine) {
  const folder = join(machine.root, "a bundle");
  return { folder, instructions: await mustRun(machine, [sharedBaton(), "bundle", folder]) };
}

/** Each sets Baton up, and may return arguments for the client. */
const WAYS = {
  project: async (machine) => void (await install(machine, "--project")),
  async user(machine) {
    machine.home = machine.env.HOME = join(machine.root, "a home");
    await install(machine, "--user");
  },
  async "drop-in"(machine) {
    const { folder, instructions } = await bundle(machine);
    await mustRun(machine, ["sh", "-ec", instructions.match(/^ {2}(?:mkdir|cp) .*/gm).join("\n")]);
    machine.write(".claude/settings.json", machine.read(join(folder, "project-settings.json")));
    rmSync(folder, { recursive: true });
  },
  async "--plugin-dir"(machine) {
    const { folder } = await bundle(machine);
    for (const path of [folder, join(folder, ".claude-plugin/plugin.json")]) {
      expect(await claude(machine, "plugin", "validate", path)).toMatch(/Validation passed\n/);
    }
    return ["--plugin-dir", folder];
  },
  async marketplace(machine) {
    const { folder } = await bundle(machine);
    await claude(machine, "plugin", "marketplace", "add", folder);
    await claude(machine, "plugin", "install", "baton@baton");
    expect(await doctor(machine)).toMatchObject({ ok: true, installs: [{ level: "plugin", folder }] });
  },
  async "user, project and plugin"(machine) {
    await WAYS.user(machine);
    await WAYS.project(machine);
    return ["--plugin-dir", (await bundle(machine)).folder];
  },
};

const count = (text, part) => text.split(part).length - 1;

test.each([
  ["project", "deno"],
  ["user", "bun"],
  ["drop-in", "bun"],
  ["--plugin-dir", "bun"],
  ["marketplace", "deno"],
  ["user, project and plugin", "bun"],
])("%s, on %s: the guard, /clear and /handoff each act once", async (way, runtime) => {
  const machine = freshMachine({ runtime });
  const secret = machine.write(".env", "COLOUR=HIDDEN-MAUVE\n");
  const args = (await WAYS[way](machine)) ?? [];
  const model = scriptedModel([
    { tools: [write(join(machine.project, "billing.txt")), { name: "Read", input: { file_path: secret } }] },
    { text: "Refused." },
  ]);
  const client = printClient(machine, model, { args });
  await client.say("Work on ALPHA billing");
  expect([
    count(machine.read(join(machine.home, ".local/state/baton/log.jsonl")), "secret.read"),
    count(model.last(), "HIDDEN-MAUVE"),
  ]).toEqual([1, 0]);

  await client.say("/clear");
  await client.say("Go on.");
  expect(count(model.last(), "Work on ALPHA billing")).toBe(1);
  await client.say("/clear");
  await client.say("/clear");
  await client.say("/handoff resume");
  expect(count(model.last(), "Work on ALPHA billing")).toBe(1);
  expect(model.last()).toContain("The user ran /handoff");
});

test("after the client has loaded autopilot, uninstall still leaves nothing behind", async () => {
  const machine = freshMachine();
  await install(machine, "--project", "--autopilot");
  const client = printClient(machine, scriptedModel());
  await client.say("Hello");
  await client.quit();
  expect(
    client
      .events()
      .find(({ subtype }) => subtype === "init")
      .plugins.map(({ name }) => name),
  ).toContain("baton-autopilot");
  await mustRun(machine, [sharedBaton(), "uninstall", "--project"]);
  expect(machine.git("status", "--porcelain", "--ignored")).toBe("");
});

test.each([
  ["\uFEFF{ HOOKS }\r\n", true],
  ["{ HOOKS /* note */ }", false],
  ["{ HOOKS, }", false],
  [{ model: 3 }, false],
  [{ theme: 3, env: { PORT: 80 }, permissions: { allow: [3] }, later: 1 }, true],
  [{ permissions: { defaultMode: "yolo" } }, false],
  [{ statusLine: "line.sh" }, false],
  [hooked(command("true", { timeout: "5" }), "PreToolUse"), false],
  [hooked(command("true", { timeout: "5" }), "PostToolUse"), true],
  [hooked(command("true"), "PreToolUse").hooks, false],
])("the doctor and the client agree on whether %j is loaded", async (settings, isLoaded) => {
  const machine = freshMachine({ git: false });
  const { hooks } = hooked(command(`touch '${machine.root}/ran'`), "SessionStart");
  const text =
    typeof settings === "string"
      ? settings.replace("HOOKS", `"hooks": ${JSON.stringify(hooks)}`)
      : { ...settings, hooks: { ...settings.hooks, ...hooks } };
  machine.write(join(machine.home, ".claude/settings.json"), text);
  await claude(machine, "--init-only");
  const isDropped = (await doctor(machine)).findings.some(({ problem }) => problem.includes("ignores the whole file"));
  expect([existsSync(join(machine.root, "ran")), !isDropped]).toEqual([isLoaded, isLoaded]);
});
