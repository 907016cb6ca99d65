// What Baton adds to a run of the real client: 50 tool calls against a scripted model, with and without the hooks.
import { join } from "node:path";
import { clientEnvironment } from "../support/client.ts";
import { Machine, TOOLS } from "../support/machine.ts";
import { bash, startModel, write } from "../support/model.ts";
import { installedMachine } from "./measure.ts";

const ROUNDS = 5;

function run() {
  const calls = Array.from({ length: 10 }, (_, n) => [
    bash("git status --short"),
    write(`part${n}.txt`),
    { name: "Read", input: { file_path: `part${n}.txt` } },
    bash(`grep -c x part${n}.txt | head -1`),
    bash(`rm part${n}.txt`),
  ]);
  return [...calls.flat().map((call) => ({ tools: [call] })), { text: "All fifty are done." }];
}

// Timing blocks the benchmark's own process, so the model is served by another, which ends with it.
if (import.meta.main) {
  console.log(startModel(Array.from({ length: 30 }, run).flat()).url);
  await Bun.stdin.text();
  process.exit(0);
}

export async function cases(runtime, keep) {
  const server = Bun.spawn([process.execPath, import.meta.filename], { stdin: "pipe" });
  const url = new TextDecoder().decode((await server.stdout.getReader().read()).value).trim();
  const argv = [join(TOOLS, "claude"), "-p", "Work", "--permission-mode", "bypassPermissions"];
  const on = (machine) => () => [{ machine, argv, env: clientEnvironment(machine, url), expect: /All fifty/ }];
  const bare = "client, 50 tool calls, no hooks";
  return [
    { name: bare, steps: on(keep(new Machine({ runtime }))), rounds: ROUNDS },
    {
      name: "client, 50 tool calls, with Baton",
      steps: on(keep(await installedMachine(runtime))),
      rounds: ROUNDS,
      versus: bare,
    },
  ];
}
