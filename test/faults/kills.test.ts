// BATON_KILLS=200 gives the long run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, inject, test } from "vitest";
import { parseHandoff } from "../../lib/handoff/document/parse.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const SHARES = fc.sample(fc.nat(1000), { seed: 6, numRuns: inject("kills"), unbiased: true }).map((n) => n / 1000);

/** Kills the program after `delayMs`, unless it ends first. Gives how long it ran, and whether it was killed. */
async function runKilled(machine, [program, ...args], { input = "", env, delayMs = 60_000 }) {
  const started = performance.now();
  const child = spawn(program, args, {
    cwd: machine.project,
    env: { ...machine.env, ...env },
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.stdin.on("error", () => {}).end(input);
  const timer = setTimeout(() => child.kill("SIGKILL"), delayMs);
  const [, signal] = await once(child, "exit");
  clearTimeout(timer);
  return { ms: performance.now() - started, wasKilled: signal !== null };
}

/** Spreads the kills over the length of a whole run, and more densely over its second half, where the writes are. */
async function killRepeatedly(run, check) {
  await run({});
  let { ms } = await run({});
  let kills = 0;
  for (const share of SHARES) {
    const result = await run({ delayMs: ms * Math.sqrt(share) });
    if (result.wasKilled) kills++;
    else ms = result.ms;
    check();
  }
  expect(kills).toBeGreaterThan(0);
}

describe.each(RUNTIMES)("on %s, a kill at any moment", (runtime) => {
  test("of a save leaves the handoff whole, with its notes and edits", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await Terminal.open(machine);
    await terminal.turn("Work on ALPHA billing", "## Handoff notes\nThe notes.");
    machine.write(terminal.handoffPath, `${machine.read(terminal.handoffPath)}\n## Mine\nMy own line.\n`);
    let round = 0;
    const save = (options) => {
      terminal.transcript.user(`Step ${++round} ${"words ".repeat(500)}`).reply("Done.");
      const input = JSON.stringify(terminal.payload({ reason: "other" }));
      return runKilled(machine, [join(machine.copy, "hooks/session-end.ts")], { input, env: terminal.env, ...options });
    };
    await killRepeatedly(save, () => {
      const file = machine.read(terminal.handoffPath);
      expect(file).toMatch(/The notes\..*My own line\..*ALPHA.*-->\n$/s);
      parseHandoff(file);
    });
    expect((await terminal.start("clear")).context).toMatch(
      new RegExp(`Step ${round} .*The notes.*My own line.*ALPHA`, "s"),
    );
  });

  test("of an install leaves the settings whole, and the next one completes it", async () => {
    const machine = freshMachine({ runtime });
    const original = {
      model: "opus",
      permissions: { allow: Array.from({ length: 2000 }, (_, n) => `Bash(tool${n})`) },
    };
    const install = (options) => {
      machine.write(".claude/settings.json", original);
      machine.write(".claude/hooks/baton/hooks/stop.ts", "");
      return runKilled(machine, [join(machine.copy, "lib/cli/main.ts"), "install", "--project"], options);
    };
    await killRepeatedly(install, () =>
      expect(JSON.parse(machine.read(".claude/settings.json"))).toMatchObject(original),
    );
    await machine.install("project");
    const terminal = await Terminal.open(machine);
    await terminal.turn("Work on ALPHA billing");
    expect((await terminal.clear()).context).toContain("ALPHA");
  });
});
