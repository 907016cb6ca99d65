// What a snapshot adds to the hooks around a command, beside one `git status`, in repositories of three sizes.
// UNDO_FILES may name the sizes.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LONG_WAIT_MS } from "../../lib/mod/relay.ts";
import { commandStep, hookStep, installedMachine, relayStep } from "./measure.ts";

const SIZES = (process.env.UNDO_FILES ?? "500 5000 50000").split(" ").map(Number);
const IN_PLAY = 20;
/** The hooks around a command find each other's notes by it. */
const CLIENT = { CLAUDE_PID: String(process.pid) };
const fileAt = (index) => `packages/p${index % 7}/src/m${index >> 4}/file${index}.ts`;
const source = (index, version) => `export const value${index} = ${version};\n`.repeat(40);

function furnish(machine, size) {
  for (let index = 0; index < size; index++) {
    const file = join(machine.project, fileAt(index));
    if (index % 16 < 7) mkdirSync(join(file, ".."), { recursive: true });
    // Few distinct contents, because making 50,000 objects would take most of the run.
    writeFileSync(file, source(index % 500, 0));
  }
  machine.write(".gitignore", "node_modules/\ndist/\n.env\n");
  machine.git("config", "gc.auto", "0");
  machine.commit("Fill");
  machine.git("gc", "--quiet");
  // Git reads again each file that is as new as its index, which no repository in use has.
  Bun.sleepSync(1100);
  machine.git("status");
  for (const path of [".env", "NOTES.md", "node_modules/left/index.js", "dist/app.js"]) machine.write(path, path);
  for (let index = 0; index < IN_PLAY; index++) machine.write(fileAt(index), source(index, 1));
}

function casesOf(machine, size) {
  const name = (what) => `${size.toLocaleString("en-US")} files, ${what}`;
  const rounds = size > 10_000 ? 4 : 12;
  const call = (command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: "toolu_bench" });
  const before = (command, env) => hookStep(machine, "pre-tool-use", call(command), { ...CLIENT, ...env });
  const after = (env) =>
    hookStep(machine, "post-tool-batch", { tool_calls: [call("npm test")] }, { ...CLIENT, ...env });
  const untimed = ({ argv, input, env }) =>
    Bun.spawnSync(argv, { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) });
  const off = { BATON_DISABLE: "undo" };
  const timed = (what, steps, more) => ({
    name: name(what),
    rounds,
    warmUps: 1,
    steps(round) {
      // Closes the command that an earlier case left open.
      untimed(after());
      return [steps(round)];
    },
    ...more,
  });
  const afterCommand = (env) => () => {
    untimed(before("npm test"));
    return after(env);
  };
  const snapshot = { tools: [name("before a command, undo off")], versus: name("git status") };
  return [
    timed("git status", () => ({ machine, argv: [Bun.which("git"), "status"] })),
    timed("before a command, undo off", () => before("npm test", off)),
    timed("before a command", () => before("npm test"), snapshot),
    timed(
      "before a command, one file just edited",
      (round) => {
        machine.write(fileAt(0), source(0, round + 2));
        return before("npm test");
      },
      snapshot,
    ),
    timed(
      "saving again after the user's yes",
      (round) => {
        untimed(before("npm test"));
        machine.write(fileAt(0), source(0, `${round} + 1`));
        Bun.sleepSync(LONG_WAIT_MS + 50);
        return relayStep(machine, { moment: "longWait" }, CLIENT);
      },
      { rounds: 3, versus: name("git status") },
    ),
    timed("after a command, undo off", afterCommand(off)),
    timed("after a command", afterCommand(), {
      tools: [name("after a command, undo off")],
      versus: name("git status"),
    }),
    timed(
      "after a command that edited a file",
      (round) => {
        const step = afterCommand()();
        machine.write(fileAt(1), source(1, round + 2));
        return step;
      },
      { tools: [name("after a command, undo off")], versus: name("git status") },
    ),
    timed(
      "after sed -i",
      (round) => {
        const sed = `sed -i s/=/=${round}+/ ${fileAt(2)}`;
        untimed(before(sed));
        untimed({ argv: ["sh", "-c", sed], input: "" });
        return after();
      },
      { tools: [name("after a command, undo off")], versus: name("git status") },
    ),
    timed("before a read, undo off", () => before("git log -3 | head", off)),
    timed("before a read", () => before("git log -3 | head"), { versus: name("before a read, undo off") }),
    timed("after a read", () => after()),
    timed(
      "baton undo of 20 files",
      () => {
        untimed(before("./tidy"));
        machine.git("checkout", "--", "packages");
        untimed(after());
        return { ...commandStep(machine, "undo", "--yes"), expect: /Undone/ };
      },
      { rounds: 1 },
    ),
    timed("baton undo --list", () => commandStep(machine, "undo", "--list"), { rounds: 1 }),
  ];
}

export async function cases(runtime, keep) {
  const all = [];
  for (const size of SIZES) {
    const machine = keep(await installedMachine(runtime));
    furnish(machine, size);
    all.push(...casesOf(machine, size));
  }
  return all;
}
