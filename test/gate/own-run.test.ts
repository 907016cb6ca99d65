// The client's own records are in test/e2e/gate.test.ts. These have the same shape.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";

/** Whether the gate runs the tests after Claude edits two files and runs `line`. */
async function runsAgain(
  line,
  { result = {}, isError = false, during = () => {}, after = () => {}, folder = "", files = {} } = {},
) {
  const machine = freshMachine();
  machine.write("../home/.claude/baton.json", { gate: { command: "npm test" } });
  machine.write("../bin/npm", '#!/bin/sh\necho > "$HOME/ran"\n');
  for (const name of ["a.js", "b.js", "sub/c.js"]) machine.write(name, "one");
  for (const [name, content] of Object.entries(files)) machine.write(name, content);
  machine.commit("Start");
  await machine.hook("user-prompt-submit", { prompt: "Go" });
  for (const name of ["a.js", "b.js", "sub/new.js"]) machine.write(name, "two");

  async function record(type, block, more) {
    await Bun.sleep(15);
    const common = { type, timestamp: new Date().toISOString(), cwd: join(machine.project, folder) };
    await Bun.sleep(15);
    return `${JSON.stringify({ ...common, message: { content: [block] }, ...more })}\n`;
  }
  const command = line.replace("PROJECT", machine.project);
  const call = await record("assistant", { type: "tool_use", id: "t1", name: "Bash", input: { command } });
  during(machine);
  const toolUseResult = { interrupted: false, ...result };
  const end = await record("user", { type: "tool_result", tool_use_id: "t1", is_error: isError }, { toolUseResult });
  after(machine);
  await machine.hook("stop", { transcript_path: machine.write("../transcript.jsonl", call + end) });
  return machine.files(machine.home).includes(join(machine.home, "ran"));
}

const editA = (machine) => machine.write("a.js", "six");

test.each([
  ["npm test", {}],
  ["npm run test 2>&1", {}],
  ["cd PROJECT && CI=1 timeout 60 npm test && echo done", { folder: "sub" }],
  ["set -o pipefail; npm test | tail -5", {}],
  ["sed -i s/two/six/ a.js && npm test", { during: editA }],
  ["cat > a.js <<'EOF'\nx=1\nEOF\nnpm test", { during: editA }],
  ["npm test # writes a report", { during: (machine) => machine.write("report.xml", "") }],
  ["npm test # then commits", { after: (machine) => machine.commit("Done") }],
])("%j spares the run", async (line, how) => {
  expect(await runsAgain(line, how)).toBe(false);
});

test.each([
  ["npm test | tail -5", {}],
  ["npm test || true", {}],
  ["npm test; echo $?", {}],
  ["true || npm test", {}],
  ["! npm test", {}],
  ["npm test &", {}],
  ["exit 0; npm test", {}],
  ["echo npm test", {}],
  ["npm test -- a.test.js", {}],
  ["ONLY=unit npm test", {}],
  ["ssh build npm test", {}],
  ["cd sub && npm test", {}],
  ["npm test # elsewhere", { folder: "sub" }],
  ["npm test # failed", { isError: true }],
  ["npm test # still running", { result: { backgroundTaskId: "b1" } }],
  ["npm test && grep x a.js", { result: { returnCodeInterpretation: "No matches found" } }],
  ["npm test && sed -i s/two/six/ a.js", { during: editA }],
  ["npm test && > a.js", { during: editA }],
  ["npm test && echo six > a.js", { during: editA }],
  ["npm test # someone edits meanwhile", { during: editA }],
  ["npm test # then an edit", { after: editA }],
  ["npm test # then an edit is taken back", { after: (machine) => machine.git("checkout", "-q", "b.js") }],
  ["npm test # then a new file goes", { after: (machine) => rmSync(join(machine.project, "sub/new.js")) }],
])("%j does not", async (line, how) => {
  expect(await runsAgain(line, how)).toBe(true);
});

const SUMMARY = " Test Files  2 passed (2)\n      Tests  5 passed (5)\n   Start at  10:00:00\n   Duration  1.2s";
const piped = (scripts, stdout = SUMMARY, files = {}) => ({
  files: { "package.json": { scripts }, ...files },
  result: { stdout },
});
const VITEST = { test: "vitest run" };

test.each([
  ["npm test 2>&1 | tail -20", false, piped(VITEST)],
  ["npm run test 2>&1 | head -n 50 ", false, piped({ test: "tsc && npx vitest run" })],
  ["npm test 2>&1 | head -4", true, piped(VITEST)],
  ["npm test | tail -20", true, piped(VITEST)],
  ["npm test 2>&1 | tail -20 old.log", true, piped(VITEST)],
  ["true || npm test 2>&1 | tail -20", true, piped(VITEST)],
  ["timeout 9 npm test 2>&1 | tail -20", true, piped(VITEST)],
  ["npm test 2>&1 | tail -21", true, piped(VITEST, `${SUMMARY}\nSegmentation fault`)],
  ["npm test 2>&1 | tail -22", true, piped({ test: "vitest run && eslint ." })],
  ["npm test 2>&1 | tail -23", true, piped({ test: "npm test --workspaces" })],
  ["npm test 2>&1 | tail -24", true, piped({ ...VITEST, posttest: "eslint ." })],
  ["npm test 2>&1 | tail -25", true, piped(VITEST, SUMMARY, { "jest.config.js": "coverageThreshold: {}" })],
  ["npm test 2>&1 | tail -26", false, piped({ test: "pytest" }, "1 passed in 0.01s")],
  [
    "npm test 2>&1 | tail -27",
    true,
    piped({ test: "pytest" }, "1 passed in 0.01s", { "tests/conftest.py": "session.exitstatus = 1" }),
  ],
])("after %j, the gate's own run is %j", async (line, isNeeded, how) => {
  expect(await runsAgain(line, how)).toBe(isNeeded);
});
