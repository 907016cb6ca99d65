import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../support/machine.ts";

const WARM_UPS = 3;

/** A machine with a user-level install. */
export async function installedMachine(runtime, options = {}) {
  const machine = new Machine({ runtime, ...options });
  await machine.install();
  return machine;
}

/** One process of a case: an installed hook with its payload. */
export function hookStep(machine, script, payload, env = {}) {
  const common = { session_id: "bench", transcript_path: join(machine.home, "none.jsonl"), cwd: machine.project };
  const argv = [join(machine.copy, "hooks", `${script}.ts`)];
  return {
    machine,
    argv,
    input: JSON.stringify({ ...common, ...payload }),
    env: { CLAUDE_PROJECT_DIR: machine.project, ...env },
  };
}

export const commandStep = (machine, ...args) => ({ machine, argv: [join(machine.copy, "lib/cli/main.ts"), ...args] });

/** A script given straight to the machine's runtime, with no launcher. */
export function scriptStep(machine, name, source) {
  const runtime = machine.env.BATON_RUNTIME;
  const flags = runtime === "bun" ? [] : ["run", "--allow-all", "--no-config"];
  writeFileSync(join(machine.root, name), source);
  return { machine, argv: [join(machine.bin, runtime), ...flags, join(machine.root, name)] };
}

function runStep({ machine, argv, input = "", env, expect }) {
  const options = { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) };
  const started = performance.now();
  const { exitCode, stdout, stderr, resourceUsage } = Bun.spawnSync(argv, options);
  const ms = performance.now() - started;
  // A case that fails early would look fast.
  if (exitCode !== 0 || (expect && !expect.test(stdout.toString()))) {
    throw new Error(`${argv.join(" ")} exited with ${exitCode}:\n${stdout.toString().slice(0, 500)}${stderr}`);
  }
  return { ms, bytes: resourceUsage.maxRSS };
}

/**
 * Times cases in turn, so that a busy moment hits them all alike. A case is `{ name, steps, rounds, versus }`.
 * `steps(round)` sets the scene, untimed, and returns the processes to time; a step's `expect` must match its stdout.
 * `versus` names another case to compare with.
 */
export function measure(cases, defaultRounds) {
  const samples = new Map(cases.map((benchCase) => [benchCase, []]));
  const mostRounds = Math.max(...cases.map(({ rounds = defaultRounds }) => rounds));
  for (let round = 0; round < mostRounds + WARM_UPS; round++) {
    for (const [{ steps, rounds = defaultRounds }, taken] of samples) {
      if (round >= rounds + WARM_UPS) continue;
      const runs = steps(round).map(runStep);
      const sample = {
        ms: runs.reduce((sum, { ms }) => sum + ms, 0),
        bytes: Math.max(...runs.map(({ bytes }) => bytes)),
      };
      if (round >= WARM_UPS) taken.push(sample);
    }
  }
  return Array.from(samples, ([benchCase, taken]) => {
    const times = taken.map(({ ms }) => ms).sort((a, b) => a - b);
    const peakMb = Math.max(...taken.map(({ bytes }) => bytes)) / 1e6;
    return { ...benchCase, median: times[times.length >> 1], p95: times[Math.ceil(times.length * 0.95) - 1], peakMb };
  });
}
