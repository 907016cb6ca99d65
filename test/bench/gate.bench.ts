// The gate's own work on a red suite, and on a turn in which Claude has run the tests.
import { appendFileSync } from "node:fs";
import { hookStep, installedMachine } from "./measure.ts";

const ROUNDS = 15;
const repeat = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("");
const report = (at) => ` FAIL  src/${at % 50}.test.ts > case ${at}\nError: no\n${" ❯ a.ts:1:1\n".repeat(10)}⎯⎯⎯\n`;

export async function cases(runtime, keep) {
  async function gatedBy(command, files = 0) {
    const machine = keep(await installedMachine(runtime));
    machine.write("../home/.claude/baton.json", { gate: { command } });
    for (let file = 0; file < files; file++) machine.write(`src/${file % 100}/${file}.ts`, "");
    machine.commit("Fill");
    return machine;
  }

  async function red(failures) {
    const machine = await gatedBy("cat ../report; false");
    machine.write("../report", repeat(failures, report));
    function steps(round) {
      machine.write("a.txt", `${round}`);
      // A conversation hears of the same old failures only once.
      return [{ ...hookStep(machine, "stop", { session_id: `red-${round}` }), expect: /case 0/ }];
    }
    return { name: `Stop, ${failures} known failures`, rounds: ROUNDS, steps };
  }

  async function spared(files) {
    // The gate's own run would fail, and so break the expectation.
    const machine = await gatedBy("make test", files);
    function steps(round) {
      machine.write("a.txt", `${round}`);
      const transcript_path = machine.write(
        "../transcript.jsonl",
        `{"type":"attachment","a":"${"x".repeat(999)}"}\n`.repeat(2000),
      );
      const common = { timestamp: new Date(Date.now() + 1000).toISOString(), cwd: machine.project };
      for (const [type, block] of [
        ["assistant", { type: "tool_use", id: "t", name: "Bash", input: { command: "make test" } }],
        ["user", { type: "tool_result", tool_use_id: "t" }],
      ]) {
        const record = { type, ...common, message: { content: [block] }, toolUseResult: { interrupted: false } };
        appendFileSync(transcript_path, `${JSON.stringify(record)}\n`);
      }
      return [{ ...hookStep(machine, "stop", { transcript_path }, { BATON_DISABLE: "handoff" }), expect: /^$/ }];
    }
    return { name: `Stop, Claude ran the tests, ${files} files`, rounds: ROUNDS, steps };
  }
  return [await red(3), await red(3000), await spared(100), await spared(10_000)];
}
