import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine } from "../support/machine.ts";

const WARM_UPS = 3;

/** A machine with a user-level install that has been in use. */
export async function installedMachine(runtime, options = {}) {
  const machine = new Machine({ runtime, ...options });
  await machine.install();
  await machine.compile();
  return machine;
}

/** One process of a case: an installed hook with its payload. */
export function hookStep(machine, script, payload, env = {}) {
  const common = { session_id: "bench", transcript_path: join(machine.home, "none.jsonl"), cwd: machine.project };
  const argv = [join(machine.copy, "hooks", `${script}.ts`)];
  return {
    machine,
    argv,
    input: JSON.stringify({ ...common, ...(payload.tool_name && { tool_use_id: "toolu_bench" }), ...payload }),
    env: { CLAUDE_PROJECT_DIR: machine.project, ...env },
  };
}

export const commandStep = (machine, ...args) => ({ machine, argv: [join(machine.copy, "lib/cli/main.ts"), ...args] });

/** What the mask mod runs at a moment that no hook sees. */
export const relayStep = (machine, moment, env) => ({
  ...commandStep(machine, "relay", "for-mod"),
  input: JSON.stringify({ session_id: "bench", cwd: machine.project, tool_use_id: "toolu_bench", ...moment }),
  env: { CLAUDE_PROJECT_DIR: machine.project, ...env },
});

/** A script given straight to the machine's runtime, with no launcher. */
export function scriptStep(machine, name, source) {
  const runtime = machine.env.BATON_RUNTIME;
  const flags = runtime === "bun" ? [] : ["run", "--allow-all", "--no-config"];
  writeFileSync(join(machine.root, name), source);
  return { machine, argv: [join(machine.bin, runtime), ...flags, join(machine.root, name)] };
}

/** A child's peak memory counts its parent's at the fork, so it is read from a small process in between. */
function peakBytes(step) {
  const probe = `const run = Bun.spawnSync(process.argv.slice(1), { stdin: "inherit", stdout: "ignore" }); console.log(run.resourceUsage.maxRSS);`;
  const { machine, argv, input = "", env } = step;
  const options = { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) };
  return Number(Bun.spawnSync([process.execPath, "-e", probe, "--", ...argv], options).stdout);
}

export function runStep({ machine, argv, input = "", env, expect }) {
  const options = { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) };
  const started = performance.now();
  const { exitCode, stdout, stderr } = Bun.spawnSync(argv, options);
  const ms = performance.now() - started;
  // A case that fails early would look fast.
  if (exitCode !== 0 || (expect && !expect.test(stdout.toString()))) {
    throw new Error(`${argv.join(" ")} exited with ${exitCode}:\n${stdout.toString().slice(0, 500)}${stderr}`);
  }
  return ms;
}

/** A process is slower after a heavy one, so no case keeps its place. */
export const shuffled = (items) =>
  Array.from(items, (item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/**
 * Times cases in turn, so that a busy moment hits them all alike. A case is `{ name, steps, rounds, warmUps, versus }`.
 * `steps(round)` sets the scene, untimed, and returns the processes to time; a step's `expect` must match its stdout.
 * `versus` names another case to compare with, and `tools` those that time the programs which it runs.
 */
export function measure(cases, defaultRounds) {
  const samples = new Map(cases.map((benchCase) => [benchCase, []]));
  const mostRounds = Math.max(...cases.map(({ rounds = defaultRounds }) => rounds));
  for (let round = 0; round < mostRounds + WARM_UPS; round++) {
    for (const [{ steps, rounds = defaultRounds, warmUps = WARM_UPS }, taken] of shuffled(samples)) {
      if (round < WARM_UPS - warmUps || round >= rounds + WARM_UPS) continue;
      const ms = steps(round).reduce((sum, step) => sum + runStep(step), 0);
      if (round >= WARM_UPS) taken.push(ms);
    }
  }
  return Array.from(samples, ([benchCase, taken]) => {
    const times = taken.sort((a, b) => a - b);
    const peakMb = Math.max(...benchCase.steps(mostRounds + WARM_UPS).map(peakBytes)) / 1e6;
    return { ...benchCase, median: times[times.length >> 1], p95: times[Math.ceil(times.length * 0.95) - 1], peakMb };
  });
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

/** For a time that is taken in another way than by `measure`. */
export const printTime = (name, runtime, ms, comparison = "") =>
  printRow([name, runtime, ms.toFixed(1), "", "", "", "", "", comparison]);
