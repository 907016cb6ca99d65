import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";

test.each(RUNTIMES)("the log has the local time and the project, on %s", async (runtime) => {
  const machine = freshMachine({ runtime });
  const old = { time: "2026-07-01T23:30:00.000Z", kind: "error", message: "from before projects were logged" };
  machine.write(join(machine.state, "log.jsonl"), `${JSON.stringify(old)}\n`);
  await machine.hook("pre-tool-use", { tool_name: "Bash", tool_input: { command: "rm -rf ~" } });
  const { stdout } = await machine.baton(["log"], { env: { TZ: "Asia/Kolkata" } });
  expect(stdout).toMatch(/^2026-07-02 05:00:00 {2}- {8}error {2}from before.*\n[\d: -]{21}project {2}deny /);
});

test("verdicts and faults have colour on a terminal", async () => {
  const machine = freshMachine();
  await machine.hook("pre-tool-use", { tool_name: "Bash", tool_input: { command: "rm -rf ~" } });
  async function onTerminal(...args) {
    let output = "";
    const { promise: closed, resolve: exit } = Promise.withResolvers();
    const terminal = { data: (_terminal, bytes) => (output += Buffer.from(bytes)), exit };
    await Bun.spawn([join(machine.copy, "lib/cli/main.ts"), ...args], {
      cwd: machine.project,
      env: machine.env,
      terminal,
    }).exited;
    await closed;
    return output;
  }
  expect(await onTerminal("log")).toContain("\x1b[31mdeny");
  expect(await onTerminal("no-such-command")).toContain("\x1b[31mbaton:");
});
