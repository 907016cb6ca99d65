import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const ALPHA = "Work on ALPHA billing";
/** The fields that the earliest clients with each event sent. */
const OLD_FIELDS = {
  source: "startup",
  reason: "other",
  prompt: "hello",
  message: "Claude is waiting",
  command_name: "handoff",
  tool_name: "Edit",
  tool_input: { file_path: "a.txt" },
};
const OTHER_FIELDS = [
  "transcript_path",
  "last_assistant_message",
  "background_tasks",
  "stop_hook_active",
  "context_window",
  "compact_summary",
  "notification_type",
  "error",
  "command_args",
  "prompt_id",
  "agent_id",
  "tool_response",
];

describe.each(RUNTIMES)("on %s", (runtime) => {
  test.each(EVENT_TABLE)("$event takes an old, a wrongly typed and a huge payload", async ({ script }) => {
    const machine = freshMachine({ runtime });
    const huge = "many words ".repeat(500_000);
    const payloads = [
      OLD_FIELDS,
      ...[null, 7, { a: [1] }].map((value) => ({
        ...OLD_FIELDS,
        ...Object.fromEntries(OTHER_FIELDS.map((key) => [key, value])),
      })),
      { ...OLD_FIELDS, prompt: huge, message: huge, last_assistant_message: huge, compact_summary: huge, error: huge },
    ];
    for (const payload of payloads) {
      const { code, stdout, stderr } = await machine.hook(script.replace(".ts", ""), payload);
      expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
      expect(stdout).not.toContain("Baton:");
      expect(stdout.length).toBeLessThan(10_000);
    }
  });

  test("a write that fails, as on a full disk, leaves the stored handoff, and the next context gets the newer one", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await Terminal.open(machine);
    await terminal.turn(ALPHA);
    await terminal.compact();
    const stored = machine.read(terminal.handoffPath);
    terminal.transcript.user("One more thing");
    const argv = [
      "sh",
      "-c",
      'trap "" XFSZ; ulimit -f 0; exec "$1"',
      "sh",
      join(machine.copy, "hooks/session-start.ts"),
    ];
    const { stdout } = await machine.run(argv, {
      input: JSON.stringify(terminal.payload({ source: "compact" })),
      env: terminal.env,
    });
    expect(stdout).toMatch(/too large.*One more thing.*ALPHA/i);
    expect(machine.read(terminal.handoffPath)).toBe(stored);
    expect(machine.files(join(machine.state, "handoffs"))).toEqual([terminal.handoffPath]);
  });

  test("20 hooks that log at once leave 20 whole lines", async () => {
    const machine = freshMachine({ runtime });
    machine.write(".claude/baton.json", { gaet: {} });
    await Promise.all(Array.from({ length: 20 }, (_, n) => machine.hook("stop", { session_id: `s${n}` })));
    const lines = machine.read(join(machine.state, "log.jsonl")).trim().split("\n");
    expect(new Set(lines.map((line) => JSON.parse(line).session)).size).toBe(20);
  });
});
