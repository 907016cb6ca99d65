import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { growConversation } from "../bench/conversation.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const CAP_KB = 512 * 1024;
/** A child's peak counts its parent's at the fork, so it is read from a small process in between. */
const WITH_PEAK = `
  const run = Bun.spawnSync(process.argv.slice(1), { stdio: ["inherit", "inherit", "inherit"] });
  console.error(run.exitCode, run.resourceUsage.maxRSS);`;

/** V8 reserves more than the cap as it starts, so on Deno only the peak is checked. */
async function capped(terminal, script, fields) {
  const { machine } = terminal;
  const limit = machine.env.BATON_RUNTIME === "bun" ? CAP_KB : "unlimited";
  const hook = ["sh", "-c", `ulimit -d ${limit} && exec "$0"`, join(machine.copy, "hooks", script)];
  const input = JSON.stringify(terminal.payload(fields));
  const { stdout, stderr } = await machine.run([process.execPath, "-e", WITH_PEAK, "--", ...hook], {
    input,
    env: terminal.env,
  });
  const [, code, peak] = /^(\d+) (\d+)\n$/.exec(stderr) ?? [];
  expect(code, stderr).toBe("0");
  expect(Number(peak) / 1024).toBeGreaterThan(10_000);
  expect(Number(peak) / 1024).toBeLessThan(CAP_KB);
  return stdout;
}

test.each(RUNTIMES)(
  "on %s, a long transcript with a 50 MB line is handed off within 512 MB",
  { timeout: 600_000 },
  async (runtime) => {
    const terminal = await Terminal.open(freshMachine({ runtime }));
    terminal.transcript.user(`Work on ALPHA billing ${"log line\n".repeat(5_000_000)}What went wrong?`);
    growConversation(terminal.transcript, (50 + inject("transcriptMb")) * 1e6).user("And after it");
    expect(await capped(terminal, "session-end.ts", { reason: "clear" })).toBe("");
    terminal.newSession();
    expect(await capped(terminal, "session-start.ts", { source: "clear" })).toMatch(
      /And after it.*ALPHA.*What went wrong\?/s,
    );
  },
);
