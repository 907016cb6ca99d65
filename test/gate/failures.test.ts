import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { excerptOf } from "../../lib/gate/excerpt.ts";
import { failuresIn } from "../../lib/gate/failures.ts";
import { eventually } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { gated, isAlive } from "./rig.ts";

async function stopAfterEdit(options) {
  const gate = gated(options);
  gate.machine.write("a.txt", "x");
  return { ...gate, ...(await gate.stop()) };
}

test("one failure blocks once, also in later turns, until the tests have passed", async () => {
  const { machine, prompt, stop, stopAgain } = gated();
  machine.write("bug.txt", "FAIL adds (12 ms) at sum.js:3:1");
  expect((await stop()).answer).toMatchObject({ decision: "block", reason: expect.stringContaining("FAIL adds") });
  machine.write("bug.txt", "FAIL adds (7 ms) at sum.js:4:1");
  expect((await stopAgain()).answer).toEqual({ systemMessage: expect.stringMatching(/still fails.*\nFAIL adds/) });
  await prompt();
  machine.write("other.txt", "x");
  expect((await stop()).answer.decision).toBeUndefined();
  machine.git("clean", "-qf");
  expect((await stop()).stdout).toBe("");
  machine.write("bug.txt", "FAIL adds (9 ms) at sum.js:3:1");
  expect((await stop()).answer.decision).toBe("block");
});

test("distinct failures block twice in a turn, and again in the next", async () => {
  const { machine, prompt, stop } = gated();
  const decisions = [];
  for (const [index, prompt_id] of [..."aaaab"].entries()) {
    if (index % 4 === 0) await prompt({ prompt_id });
    machine.write("bug.txt", `expected 9, received ${index}`);
    const { answer, message } = await stop({ prompt_id, stop_hook_active: index === 1 || index === 3 });
    decisions.push(answer.decision ?? (message.includes("still fails") && "tell"));
  }
  expect(decisions).toEqual(["block", "block", "tell", "tell", "block"]);
});

test("when Claude gives up without an edit, the user is told once and nothing runs again", async () => {
  const { stopAgain, stop, runs } = await stopAfterEdit({ command: "exit 3" });
  expect((await stopAgain()).answer).toEqual({ systemMessage: expect.stringContaining("still fails (exit code 3)") });
  expect((await stop()).stdout).toBe("");
  expect(runs()).toHaveLength(1);
});

test.each([
  ["no-such-runner --all", "no-such-runner: "],
  ["./a.txt", "Permission denied"],
  ["bun run check", 'Script not found "check"'],
  [`echo 'npm error Missing script: "test"'; exit 1`, "Missing script"],
  [`echo "make: *** No rule to make target 'test'.  Stop."; exit 2`, "No rule"],
  ["echo '/usr/bin/python3: No module named pytest'; exit 1", "No module named pytest"],
  [
    String.raw`printf 'sh: 1: vitest: not found\n\342\200\211ELIFECYCLE\342\200\211 Test failed.\n'; exit 1`,
    "vitest: not found",
  ],
  ["echo 'Command not found: pytest'; exit 1", "not found: pytest"],
  ["echo 'npm error npx canceled due to missing packages and no YES option'; exit 1", "missing packages"],
  ["bun test", "No tests found"],
  ["echo 'error: No test modules found'; exit 1", "No test modules"],
  ["echo 'No test files found, exiting with code 1'; exit 1", "No test files"],
  ["echo '==== no tests ran in 0.01s ===='; exit 5", "no tests ran"],
])("%s is a message to the user", async (command, cause) => {
  const { answer, message } = await stopAfterEdit({ command });
  expect(answer.decision).toBeUndefined();
  expect(message.split("` (")[1]).toContain(cause);
});

test("a file that a test cannot find is a failure for Claude", async () => {
  const command = "echo \"make: *** No rule to make target 'a.c', needed by 'test'.  Stop.\"; exit 2";
  expect((await stopAfterEdit({ command })).answer.decision).toBe("block");
});

test.each([
  `echo 'not ok 1 - adds'; echo 'npm error Missing script: "test"'; exit 1`,
  "echo 'FAIL: test_cli'; echo '/usr/bin/python3: No module named shop.cli'; exit 1",
  "echo '  1) adds'; exit 127",
  "echo 'sh: 1: tput: not found'; echo 'expected 3, got 4'; exit 1",
])("tests that ran and failed go to Claude, whatever else is missing: %s", async (command) => {
  expect((await stopAfterEdit({ command })).answer.decision).toBe("block");
});

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  const STUBBORN = `sh -c 'trap "" TERM; echo $$ > ../pid; exec sleep 60' &`;

  test("a timeout is reported as one and ends the whole process group", async () => {
    const { machine, answer } = await stopAfterEdit({ runtime, command: `${STUBBORN} wait`, timeoutSeconds: 1 });
    expect(answer).toEqual({ systemMessage: expect.stringContaining("timed out after 1 second") });
    await eventually("the end of the child", async () => !(await isAlive(machine, "../pid")), 5000);
  });

  test("the tests end with a hook that the client kills", async () => {
    const { machine } = gated({ runtime, command: `${STUBBORN} wait` });
    machine.write("a.txt", "x");
    const hook = spawn(join(machine.copy, "hooks/stop.ts"), { env: machine.env });
    hook.stdin.end(JSON.stringify({ session_id: "s", cwd: machine.project }));
    await eventually("the child", () => existsSync(join(machine.root, "pid")) && machine.read("../pid"));
    expect(await isAlive(machine, "../pid")).toBe(true);
    hook.kill("SIGKILL");
    await eventually("the end of the child", async () => !(await isAlive(machine, "../pid")), 5000);
  });

  test("neither stdin nor a child left behind keeps a passing run waiting", async () => {
    const { stdout, runs } = await stopAfterEdit({ runtime, command: "sleep 200 & cat" });
    expect([stdout, runs().length]).toEqual(["", 1]);
  });

  test("a flood of output comes down to its telling part, plain and redacted", async () => {
    const flood = "yes 'ok 1 - passes' | head -n 300000";
    const failure = String.raw`printf '\033[31mFAIL\033[0m login\n  password=hunter22\n' >&2`;
    const { answer } = await stopAfterEdit({ runtime, command: `${flood}; ${failure}; echo '1 failed'; exit 1` });
    expect(answer.reason).toContain("FAIL login\n  password=[redacted]\n1 failed");
    expect(answer.reason).not.toContain("hunter22");
    expect(answer.reason.length).toBeLessThan(1000);
  });
});

test("a long report keeps the place and the diff of its failure", () => {
  const passes = (from) => Array.from({ length: 200 }, (_, index) => `✓ case ${from + index}`);
  const failure = [
    "FAIL sum > adds",
    "AssertionError: objects differ",
    "-   total: 3,",
    "+   total: -1,",
    "❯ sum.test.ts:4:9",
  ];
  const excerpt = excerptOf([...passes(0), ...failure, ...passes(200), "Tests 1 failed"].join("\n"));
  expect(excerpt).toContain(failure.join("\n"));
  expect(excerpt).toMatch(/Tests 1 failed$/);
  expect(excerpt.split("\n").length).toBeLessThan(30);
});

test("passing tests with alarming names do not crowd out the one that failed", () => {
  const tap = (index) => {
    const [verdict, details] = index === 40 ? ["not ok", ["  expected: 3", "  actual: 40"]] : ["ok", []];
    const name = `handles error ${index}`;
    return [
      `# Subtest: ${name}`,
      `${verdict} ${index} - ${name}`,
      "  ---",
      `  duration_ms: 0.${index}`,
      ...details,
      "  ...",
    ];
  };
  const output = Array.from({ length: 90 }, (_, index) => tap(index).join("\n")).join("\n");
  expect(excerptOf(output)).toBe("not ok 40 - handles error 40\n  expected: 3\n  actual: 40");
});

test("the first failure survives a log full of expected errors", () => {
  const log = (from) => Array.from({ length: 200 }, (_, index) => `error: retry ${from + index}`);
  const failure = ["--- FAIL: TestSum", "    sum_test.go:9: got 4, want 3"];
  expect(excerptOf([...log(0), ...failure, ...log(200)].join("\n"))).toContain(failure.join("\n"));
});

test.each([
  ["1 failed in 0.12s", "1 failed in 1.30s", true],
  ["Start at 10:00:01\nduration_ms: 3.25", "Start at 10:04:59\nduration_ms: 14.1", true],
  ["FAIL a\nFAIL b", "FAIL b\nFAIL a", true],
  ["<Foo at 0x7f3a2c10> in /tmp/pytest-3/x", "<Foo at 0x7f99ab40> in /tmp/pytest-4/x", true],
  ["  3 passing\n  1 failing\n  1) adds:", "  4 passing\n  1 failing\n  2) adds:", true],
  ["..F\nFAIL: test_a\nRan 3 tests\nFAILED (failures=1)", "...F\nFAIL: test_a\nRan 4 tests\nFAILED (failures=1)", true],
  ["(fail) adds [1.20ms]\n 2 pass\n 1 fail", "(pass) error text\n(fail) adds [0.31ms]\n 3 pass\n 1 fail", true],
  ["a.ts(3,1): error TS2322: no", "a.ts(9,1): error TS2322: no", true],
  ["a is off\nmake: *** [Makefile:2: test] Error 1", "b is off\nmake: *** [Makefile:2: test] Error 1", false],
  ["expected 3, got 4", "expected 3, got 5", false],
  ['received {"total":4}', 'received {"total":5}', false],
  ["FAIL a", "FAIL a\nFAIL b", false],
])("%j and %j are the same failure: %s", (one, other, isSame) => {
  const idsIn = (output) =>
    failuresIn(output, "/project")
      .map(({ id }) => id)
      .sort()
      .join();
  expect(idsIn(one) === idsIn(other)).toBe(isSame);
});

test("the gate can be turned off alone", async () => {
  const { machine, stop, runs } = gated();
  machine.write("bug.txt", "FAIL");
  await stop({}, { env: { BATON_DISABLE: "gate" } });
  expect(runs()).toEqual([]);
  expect((await stop({}, { env: { BATON_DISABLE: "notify" } })).answer.decision).toBe("block");
});

test("a check that names no fault is listed by its results, without what announces it", () => {
  const names = (output) => failuresIn(output, "/project").map(({ name }) => name);
  const banner = "\n> shop@1.0.0 test\n> prettier --check .\n\nChecking formatting...\n";
  expect(names(`${banner}[warn] src/a.js\n`)).toEqual(["[warn] src/a.js"]);
  expect(names(`${banner}2a3,4\n> one\n> two\n`)).toEqual(["2a3,4", "> one", "> two"]);
  expect(names(banner)).toContain("> prettier --check .");
});
