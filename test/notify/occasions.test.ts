import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RUNTIMES, samplePayload } from "../support/machine.ts";
import { notifying, PERMISSION } from "./rig.ts";

const IDLE = { notification_type: "idle_prompt", message: "Claude is waiting for your input" };
const AGENT = samplePayload("Stop.background-tasks").background_tasks;
const REPORT = samplePayload("UserPromptSubmit.task-notification").prompt;
const shell = (command) => [{ id: "b1", type: "shell", status: "running", command }];

function session(afterSeconds, options) {
  const machine = notifying({ afterSeconds, channel: "osc9" }, options);
  const notice = async (script, payload = {}, how = {}) =>
    (await machine.hook(script, payload, how)).answer.terminalSequence?.slice("\x1b]9;".length, -1);
  return { machine, notice, prompt: (prompt = "Fix the login") => machine.hook("user-prompt-submit", { prompt }) };
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("each notice names the project, the branch and the request", async () => {
    const { notice, prompt } = session(0, { runtime });
    await prompt();
    expect(await notice("notification", PERMISSION)).toBe(
      "Claude Code: project (main): Claude needs your permission · “Fix the login”",
    );
    expect(await notice("stop")).toMatch(/^Claude Code: project \(main\): Finished after \d+ s · “Fix the login”$/);
    await prompt("Try again");
    expect(
      await notice("stop-failure", { error: "rate_limit", last_assistant_message: "API Error: 429 Slow down" }),
    ).toBe("Claude Code: project (main): Stopped by an API error (rate limit): 429 Slow down · “Try again”");
  });
});

test("the end of a short turn is silent, and the idle prompt after it is not", async () => {
  const { notice, prompt } = session(30);
  await prompt();
  expect(await notice("stop")).toBeUndefined();
  expect(await notice("notification", IDLE)).toContain("waiting for your input");
});

test.each(["stop", "stop-failure"])(
  "after the notice of %s, a further Stop and the idle prompt are silent",
  async (script) => {
    const { notice, prompt } = session(0);
    await prompt();
    expect(await notice(script)).toBeDefined();
    expect([await notice("stop"), await notice("notification", IDLE)]).toEqual([undefined, undefined]);
  },
);

test("without a prompt the turn's length is unknown, but a need is still announced", async () => {
  const { notice } = session(0, { git: false });
  expect(await notice("stop")).toBeUndefined();
  expect(await notice("notification", IDLE)).toBe("Claude Code: project: Claude is waiting for your input");
});

test("subagents and news that needs nobody are silent", async () => {
  const { notice, prompt } = session(0);
  await prompt();
  expect(await notice("stop", { agent_id: "a" })).toBeUndefined();
  expect(await notice("notification", { ...IDLE, agent_id: "a" })).toBeUndefined();
  expect(await notice("stop-failure", { agent_id: "a" })).toBeUndefined();
  expect(await notice("notification", { message: "Signed in", notification_type: "auth_success" })).toBeUndefined();
  expect(await notice("stop")).toBeDefined();
});

test.each([[AGENT], [shell("cargo build --release")]])(
  "the notice waits for background work: %j",
  async (background_tasks) => {
    const { notice, prompt } = session(0);
    await prompt();
    expect([await notice("stop", { background_tasks }), await notice("notification", IDLE)]).toEqual([
      undefined,
      undefined,
    ]);
    expect(await notice("notification", PERMISSION)).toBeDefined();
    await prompt(REPORT);
    expect(await notice("stop")).toContain("“Fix the login”");
  },
);

test("a server, or a shell left from an earlier request, does not silence notices for good", async () => {
  const { notice, prompt } = session(0);
  await prompt();
  expect(await notice("stop", { background_tasks: shell("npm run dev") })).toBeDefined();
  await prompt();
  expect(await notice("stop", { background_tasks: shell("./api") })).toBeUndefined();
  await prompt();
  expect(await notice("stop", { background_tasks: shell("./api") })).toBeDefined();
});

test("a Stop that the gate blocks is silent, and the last one says that the tests fail", async () => {
  const { machine, notice, prompt } = session(0);
  machine.write(".claude/baton.json", { gate: { command: "exit 1" } });
  await machine.baton(["trust"]);
  await prompt();
  machine.write("a.txt", "x");
  expect(await notice("stop")).toBeUndefined();
  expect(await notice("stop", { stop_hook_active: true })).toMatch(/Finished after \d+ s, but `exit 1` still fails/);
});

test("a worktree is named after its project and its own branch", async () => {
  const { machine, notice } = session(0);
  const cwd = join(machine.root, "tree");
  machine.git("worktree", "add", "-q", "-b", "fix/ș", cwd);
  expect(await notice("notification", PERMISSION, { cwd })).toContain("project (fix/ș)");
});

test("a secret in the request is neither stored nor sent", async () => {
  const { machine, notice, prompt } = session(0);
  await prompt(`${"word ".repeat(21)}ghp_${"a1".repeat(18)}`);
  const seen = [await notice("stop"), ...machine.files(machine.state).map((file) => machine.read(file))].join();
  expect(seen.match(/word \[redacted\]/g)?.length).toBeGreaterThan(1);
  expect(seen).not.toContain("ghp_");
});

test("a turn that goes on by itself after a usage limit is announced at its end, not at its restart", async () => {
  const { notice, prompt } = session(0);
  await prompt();
  expect(await notice("stop-failure", { error: "rate_limit" })).toBeDefined();
  const resumed = { notification_type: "quota_auto_resume_fired", message: "Continuing" };
  expect(await notice("notification", resumed)).toBeUndefined();
  expect(await notice("stop")).toContain("“Fix the login”");
});

test.each([
  ["docker compose up", true],
  ["uvicorn app:app --reload", true],
  ["npm run build && npm start", true],
  ["npm test -- --watch", true],
  ["docker compose up -d && make check", false],
  ["pytest tests/server", false],
  ["npm run build:dev", false],
  ["gh run watch 12", false],
])("with `%s` in the background, the end of the turn is announced: %s", async (command, isAnnounced) => {
  const { notice, prompt } = session(0);
  await prompt();
  expect(Boolean(await notice("stop", { background_tasks: shell(command) }))).toBe(isAnnounced);
});
