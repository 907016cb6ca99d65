import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { combine, formatAnswer } from "../../lib/contract/answers.ts";
import { parseEvent } from "../../lib/contract/schemas.ts";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES, samplePayload } from "../support/machine.ts";

const SAMPLES = readdirSync(join(CHECKOUT, "test/fixtures/payloads")).map((file) => file.replace(/\.json$/, ""));

test.each(SAMPLES)("the client's %s payload is accepted whole", (name) => {
  const payload = { ...samplePayload(name), added_later: { a: 1 } };
  expect(parseEvent(payload.hook_event_name, payload)).toEqual(payload);
});

test("an unknown enum value is accepted, and a detail of the wrong type is dropped", () => {
  expect(parseEvent("SessionStart", { ...samplePayload("SessionStart.clear"), source: "new" }).source).toBe("new");
  expect(parseEvent("Stop", { ...samplePayload("Stop"), background_tasks: 3 }).background_tasks).toBeUndefined();
});

test("a bad payload is refused by name", () => {
  expect(() => parseEvent("Stop", { ...samplePayload("Stop"), cwd: 3 })).toThrow('no valid "cwd"');
  expect(() => parseEvent("Stop", samplePayload("SessionEnd.clear"))).toThrow("is registered for SessionEnd");
});

test("answers are nested as the client wants them", () => {
  const stop = combine({ systemMessage: "a", decision: "block", reason: "r" }, undefined, { systemMessage: "b" });
  expect(JSON.parse(formatAnswer("Stop", stop))).toEqual({ systemMessage: "a\nb", decision: "block", reason: "r" });
  expect(JSON.parse(formatAnswer("PermissionRequest", { decision: { behavior: "deny" } }))).toEqual({
    hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "deny" } },
  });
  expect(formatAnswer("Stop", combine({ systemMessage: "" }))).toBe("");
  expect(formatAnswer("WorktreeCreate", { systemMessage: "No path" })).toBe("");
});

test("the event table lists exactly the scripts in hooks/", () => {
  expect(EVENT_TABLE.map(({ script }) => script).sort()).toEqual(readdirSync(join(CHECKOUT, "hooks")).sort());
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  function machineWithHook(call) {
    const machine = freshMachine({ runtime });
    const lib = join(machine.copy, "lib");
    const header = `#!/bin/sh\n// 2>/dev/null; lib='${lib}'; . "$lib/launch.sh"\n`;
    machine.write(
      join(machine.root, "hooks/own.ts"),
      `${header}import { runHook } from "${lib}/contract/index.ts";\n${call}`,
    );
    machine.copy = machine.root;
    return machine;
  }

  test("a feature that throws is shown once, is logged, and leaves the next one running", async () => {
    const machine = machineWithHook(`await runHook("Stop", async (_event, feature) => {
      await feature("handoff", () => { throw new Error("boom password=hunter22"); });
      return feature("handoff", () => ({ additionalContext: "still here" }));
    });`);
    const [first, second] = [await machine.hook("own", {}), await machine.hook("own", {})];
    expect(first).toMatchObject({
      code: 0,
      context: "still here",
      message: "Baton: handoff: boom password=[redacted]",
    });
    expect(second).toMatchObject({ code: 0, context: "still here", message: "" });
    expect(JSON.parse(machine.read(join(machine.state, "log.jsonl")))).toMatchObject({ kind: "error", event: "Stop" });
  });

  test("a hook that fails closed blocks on a bad payload", async () => {
    const machine = machineWithHook(`await runHook("PreToolUse", () => {}, { failClosed: "Try again." });`);
    expect(await machine.hook("own", { tool_name: "Bash", tool_input: {} })).toMatchObject({ code: 0, stdout: "" });
    expect(await machine.hook("own", "{")).toMatchObject({ code: 2, stderr: expect.stringContaining("Try again.") });
  });

  const BAD_PAYLOADS = ["", '{"session_id":', "[]", '{"session_id":1,"cwd":{}}', new Uint8Array([0xff, 0xfe, 0])];
  test.each(EVENT_TABLE.filter((row) => !row.onFailure))(
    "$script never blocks on a bad payload",
    async ({ script }) => {
      const machine = freshMachine({ runtime });
      // Without this, the launcher would end some scripts before they read anything.
      machine.write(join(machine.state, "pending/1.test"), "");
      for (const payload of BAD_PAYLOADS) {
        expect(await machine.hook(script.replace(".ts", ""), payload)).toMatchObject({ code: 0, stderr: "" });
      }
      expect(machine.read(join(machine.state, "log.jsonl")).trim().split("\n")).toHaveLength(BAD_PAYLOADS.length);
    },
  );
});
