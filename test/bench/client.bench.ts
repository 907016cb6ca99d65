// What hooks add to a run of the real client: 100 tool calls in a repository of 5,000 files, against a scripted model.
import { join } from "node:path";
import { binaryOf, CHECKOUT, Machine } from "../support/machine.ts";
import { bash, write } from "../support/model.ts";
import { timeClient } from "./client-run.ts";
import { median, printTime, shuffled } from "./measure.ts";

const ROUNDS = 11;
const PEER = join(CHECKOUT, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
const CLIENT = {
  args: ["--permission-mode", "bypassPermissions", "--tools", "Bash,Read,Edit,Write,Grep,Glob,TaskCreate"],
  env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" },
};
const READING = ["git log --oneline -5", "ls packages/p1/src", "grep -c total packages/p2/src/m2/f2.ts | head -1"];
const WRITING = ["sh test.sh 2>&1 | tail -5", "sh build.sh"];

const fileOf = (n) => `packages/p${n % 25}/src/m${n % 400}/f${n}.ts`;
const sourceOf = (n) => `export const total${n} = 0;\n${"// An ordinary line of an ordinary file.\n".repeat(40)}`;
const repeat = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** The tools come in the shares that they have in the 3,337 calls of 30 published conversations. */
function hundredCalls() {
  const kinds = [
    repeat(25, (n) => ({ name: "Read", input: { file_path: fileOf(n) } })),
    repeat(25, (n) => bash(n % 2 ? WRITING[(n >> 1) % WRITING.length] : READING[n % READING.length])),
    repeat(21, (n) => ({ name: "Edit", input: { file_path: fileOf(n), old_string: "= 0", new_string: "= 1" } })),
    repeat(12, (n) => ({
      name: "Grep",
      input: { pattern: `total${n} `, path: `packages/p${n}`, output_mode: "content" },
    })),
    repeat(13, (n) => ({ name: "TaskCreate", input: { subject: `Step ${n}`, description: "One more step" } })),
    repeat(2, (n) => write(`packages/new${n}.ts`, sourceOf(n))),
    repeat(2, (n) => ({ name: "Glob", input: { pattern: "**/f1*.ts", path: `packages/p${n}` } })),
  ];
  const calls = repeat(25, (n) => kinds.flatMap((kind) => kind[n] ?? [])).flat();
  return calls.map((call) => ({ tools: [call] }));
}

function monorepo(machine) {
  for (let n = 0; n < 5000; n++) machine.write(fileOf(n), sourceOf(n));
  machine.write(".gitignore", ".env\ndist/\n");
  machine.write(".env", `DB_PASSWORD=${crypto.randomUUID()}\n`);
  machine.write("test.sh", "echo '12 passed'\n");
  machine.write("build.sh", "mkdir -p dist; date > dist/app.js\n");
  machine.git("config", "maintenance.auto", "false");
  machine.commit("Add the packages");
  machine.git("gc", "-q");
  return machine;
}

export async function cases(runtime, keep) {
  const [bare, withPeer, withBaton] = repeat(3, () => monorepo(keep(new Machine({ runtime }))));
  // For every tool, as its own installer registers it.
  const hooks = [{ type: "command", command: `${binaryOf("node")} ${PEER} hook --claude-code` }];
  withPeer.write(join(withPeer.home, ".claude/settings.json"), { hooks: { PreToolUse: [{ hooks }] } });
  await withBaton.install();
  await withBaton.compile();

  const runs = new Map([bare, withPeer, withBaton].map((machine) => [machine, []]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [machine, taken] of shuffled(runs)) {
      machine.git("reset", "-q", "--hard");
      machine.git("clean", "-qf");
      const run = await timeClient(machine, hundredCalls(), CLIENT);
      if (round > 0) taken.push(run);
    }
  }

  const sum = (times) => times.reduce((all, ms) => all + ms, 0);
  for (const [what, timeOf] of Object.entries({
    "a call": ({ calls }) => sum(calls) / calls.length,
    "a call, with a share of the start and the end": ({ start, calls, end }) =>
      sum([start, ...calls, end]) / calls.length,
  })) {
    // Each run is set against the bare one of its round, since the machine's speed drifts.
    const added = (machine) =>
      median(runs.get(machine).map((run, round) => timeOf(run) - timeOf(runs.get(bare)[round])));
    printTime(`client: cc-safety-net adds to ${what}`, "node", added(withPeer));
    const share = (added(withBaton) / added(withPeer)).toFixed(2);
    printTime(`client: Baton adds to ${what}`, runtime, added(withBaton), `${share} of cc-safety-net`);
  }
  return [];
}
