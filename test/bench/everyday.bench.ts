import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandStep, hookStep, installedMachine } from "./measure.ts";

const PROMPT = { prompt: "Rename src/billing/invoice-renderer.ts and update everything that imports it" };
const PERMISSION = { notification_type: "permission_prompt", message: "Claude needs your permission" };
const KITTY = { TERM: "xterm-kitty" };
const FAILS = "seq 50000; echo FAIL; false";
const STATUS = "git status, small";
const FAILING = "50,000 lines, the command alone";
const LISTING = "find, 2,000 files with their times";
const LARGE_STATUS = "git status, 50,000 files";

const start = (machine, payload) => hookStep(machine, "session-start", { source: "startup", ...payload });
const prompt = (machine, payload = PROMPT) => hookStep(machine, "user-prompt-submit", payload);
const stop = (machine, payload) => hookStep(machine, "stop", { stop_hook_active: false, ...payload }, KITTY);
const expecting = (step, expect) => ({ ...step, expect });
const row = (name, step, more = {}) => ({ name, steps: () => [step], ...more });
const gitStatus = (machine) => ({ machine, argv: ["git", "status", "--porcelain"] });

/** Runs a step while the scene is being set. */
const untimed = ({ machine, argv, input, env }) =>
  Bun.spawnSync(argv, { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) });

function fill(machine, count) {
  for (let file = 0; file < count; file++)
    machine.write(`src/${file % 500}/${file}.ts`, `export default ${file % 100};\n`);
}

export async function cases(runtime, keep) {
  const configured = async (config, options) => {
    const machine = keep(await installedMachine(runtime, options));
    if (config) machine.write(join(machine.home, ".claude/baton.json"), config);
    return machine;
  };
  const gate = { command: "true" };
  const plain = await configured();
  const eager = await configured({ notify: { afterSeconds: 0 } });
  const facts = await configured({ context: { env: ["HOME"], commands: ["echo news"] } });
  const [small, busy, large] = [await configured(), await configured({ gate }), await configured({ gate })];
  const failing = await configured({ gate: { command: FAILS } });
  const gitless = await configured({ gate }, { git: false });

  small.write(".claude/baton.json", { gate });
  await small.baton(["trust"]);
  plain.write(join(plain.bin, "notify-send"), "#!/bin/sh\n");
  facts.write("package.json", { dependencies: { zod: "4" } });
  fill(gitless, 2000);
  fill(large, 50_000);
  // Git reads again any file that is as new as its index.
  await Bun.sleep(1100);
  large.git("config", "gc.auto", "0");
  large.commit("Fill");
  large.write("src/0/0.ts", "dirty");
  for (const machine of [plain, small, large, gitless]) untimed(prompt(machine));

  const afterEdit = (machine, step) => (round) => {
    writeFileSync(join(machine.project, "a.txt"), `${round}`);
    return [step];
  };
  const longTurn = () => {
    untimed(prompt(eager));
    return [expecting(stop(eager), /Finished/)];
  };
  return [
    row("SessionStart, nothing to say", start(plain)),
    row("SessionStart, facts and a command", expecting(start(facts), /news/)),
    { name: "SessionStart, gate", steps: (round) => [start(busy, { session_id: `new-${round}` })], tools: [STATUS] },
    row("UserPromptSubmit", prompt(plain)),
    row("UserPromptSubmit, 1 MB", prompt(plain, { prompt: PROMPT.prompt.repeat(13_000) })),
    row("UserPromptSubmit, gate, 50,000 files", prompt(large)),
    row("Stop, short turn, no gate", stop(plain)),
    { name: "Stop, long turn", steps: longTurn },
    row(STATUS, gitStatus(small)),
    row("Stop, idle gate, trusted project", stop(small), { tools: [STATUS] }),
    { name: "Stop, tests pass", steps: afterEdit(busy, stop(busy)), tools: [STATUS, STATUS] },
    {
      name: "Stop, tests fail with 50,000 lines",
      // A conversation hears of the same old failures only once.
      steps: (round) => afterEdit(failing, expecting(stop(failing, { session_id: `red-${round}` }), /FAIL/))(round),
      tools: [STATUS, FAILING, STATUS],
    },
    row(FAILING, { machine: failing, argv: ["/bin/sh", "-c", `${FAILS} || true`] }),
    row(LARGE_STATUS, gitStatus(large), { rounds: 15 }),
    row("Stop, idle gate, 50,000 files", stop(large), { rounds: 15, versus: LARGE_STATUS }),
    row(LISTING, { machine: gitless, argv: ["find", ".", "-newer", "src"] }),
    row("Stop, idle gate, 2,000 files without git", stop(gitless), { versus: LISTING }),
    row("Notification, terminal", expecting(hookStep(plain, "notification", PERMISSION, KITTY), /permission/)),
    row("StopFailure", expecting(hookStep(plain, "stop-failure", { error: "overloaded" }, KITTY), /overloaded/)),
    row("Notification, desktop", hookStep(plain, "notification", PERMISSION)),
    row("baton notify --test", commandStep(plain, "notify", "--test"), { rounds: 10 }),
    row("baton trust", commandStep(small, "trust"), { rounds: 10 }),
  ];
}
