import { expect, test } from "vitest";
import { after } from "./support.ts";

const pass =
  (command, output = "") =>
  (t) =>
    t.call("Bash", { command }, output);
const fail =
  (command, output = "Error: no") =>
  (t) =>
    t.fail(command, output);
const edit = (t) => t.edit("a.ts");
const prompt = (t) => t.reply("Done.").user("Now the next part");
const run = (steps) => after((t) => steps.map((step) => step(t)));
const failing = async (steps) => ((await run(steps)).failures ?? []).map((item) => item.split("\n")[0].slice(2));

test.each([
  "npm test",
  "pnpm --filter web run lint",
  "cd api && CI=1 timeout 60 uv run pytest -x",
  "python3 -m pytest",
  "npx tsc --noEmit",
  "go vet ./...",
  "cargo clippy",
  "make",
  "./scripts/run-tests.sh",
  "ls dist && npm test",
])("%s is a check", async (command) => expect(await failing([fail(command)])).toEqual([command]));

test.each([
  ["a probe", [fail("grep needle a"), fail("ls test"), fail("curl localhost:3000"), fail("git rev-parse nope")]],
  ["a typo", [fail("pytset", "pytset: command not found"), fail("npm run tests", 'Missing script: "tests"')]],
  ["the same command passing", [fail("make lint"), edit, pass("make lint")]],
  ["a pass behind a pipe", [fail("npm test"), edit, pass("npm test 2>&1 | tail -5", "12 passed")]],
  ["a wider run", [fail("go test ./a/b -run TestX"), edit, pass("go test ./a/...")]],
  ["the project's whole suite", [fail("npx vitest run a.test.ts"), edit, pass("npm test")]],
  [
    "the failed test passing alone",
    [fail("make test", "FAIL: TestRetryCap"), pass("go test -run TestRetryCap"), prompt],
  ],
  [
    "the one of two that failed passing",
    [fail("bun run test && bun run lint", 'error: script "lint" exited'), pass("bun run lint:fix")],
  ],
  ["a near miss, and other work since", [fail("pytest"), edit, pass("pytest tests/a.py"), prompt]],
  [
    "a passing test that prints errors",
    [pass("npm test | tail", "✓ reports 2 errors\nItem 3 failed\nerror: expected\n 9 pass\n 0 fail")],
  ],
])("nothing fails after %s", async (_name, steps) => expect(await failing(steps)).toEqual([]));

test.each([
  ["a filtered run with no edit between", [fail("npm test"), pass("npm test | tail -2", "# pass 3\n# fail 0")]],
  ["another check", [fail("npm test"), pass("npm run lint")]],
  ["another script", [fail("npm run test:e2e"), pass("npm test"), prompt]],
  ["another file's tests", [fail("pytest a.py"), pass("pytest b.py"), prompt]],
  [
    "a run that has only started",
    [fail("npm test"), (t) => t.call("Bash", { command: "npm test &" }, "", { backgroundTaskId: "b" })],
  ],
  ["a run whose verdict was cut off", [fail("npm test"), pass("npm test | head -9", "running\n".repeat(9))]],
])("a check still fails after %s", async (_name, steps) => expect(await failing(steps)).toHaveLength(1));

test.each([
  ["go test ./... 2>&1 | tail -20", "--- FAIL: TestX (0.1s)\nFAIL"],
  ["pytest | tail -3", "=== 2 failed, 7 passed in 1s ==="],
  ["npx tsc | head", "a.ts(1,2): error TS2304: Cannot find name"],
  ["cargo test 2>&1 | tail; echo done", "test result: FAILED. 1 passed; 1 failed\ndone"],
  ["npm test 2>&1 | tail -60", "not ok 2 - caps backoff\n# fail 1\n# fail 0"],
  ["bun test | grep fail", "1 fail\n 0 fail"],
  ["npm test || true", "1 failing"],
])("%s fails by its output", async (command, output) => {
  const { failures, commands } = await run([pass(command, output)]);
  expect({ failures, commands }).toEqual({ failures: [`$ ${command}\n${output}`], commands: undefined });
});

test("a failure shows its telling lines, and whether it may be out of date", async () => {
  const noise = Array.from({ length: 200 }, (_, n) => `ok ${n} - passes`).join("\n");
  const failure = fail("npm test", `${noise}\n\x1b[31mAssertionError: 2 is not 3\x1b[0m\n${noise}`);
  const text = "$ npm test\nExit code 1\nAssertionError: 2 is not 3";
  expect((await run([failure])).failures).toEqual([text]);
  expect((await run([failure, edit])).failures).toEqual([`${text}\n(not run again after later edits)`]);
  expect((await run([failure, pass("npm test -- a")])).failures).toEqual([`${text}\n(a similar command passed later)`]);
});

test("a runner's empty counters leave room for the place of the failure", async () => {
  const counters = "# pass 0\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 38";
  const { failures } = await run([pass("npm test | tail -20", `  at test/cart.js:4:28\n${counters}`)]);
  expect(failures[0]).toContain("test/cart.js:4:28\n# pass 0\n# fail 1");
});

test("two suites that fail are both kept, and a retry of one replaces it", async () => {
  const steps = [fail("pytest a.py"), edit, fail("npm run lint"), fail("pytest a.py -k slow")];
  expect(await failing([fail("npm run test:unit"), edit, fail("npm run test:e2e")])).toEqual([
    "npm run test:unit",
    "npm run test:e2e",
  ]);
  expect(await failing(steps)).toEqual(["npm run lint", "pytest a.py -k slow"]);
});

test("a check in the background fails when its task does", async () => {
  const start = (t) => t.call("Bash", { command: "npm test" }, "", { backgroundTaskId: "b" });
  const poll = (t) => t.call("TaskOutput", { task_id: "b" }, "<status>failed</status>\n<output>\n1 failed\n</output>");
  expect((await run([start, poll])).failures).toEqual(["$ npm test\n1 failed"]);
});

test("a turn that ends on a rejected push says so, apart from the checks", async () => {
  const { findings, failures } = await run([fail("git push", "error: rejected"), (t) => t.reply("Stuck.")]);
  expect({ findings, failures }).toEqual({ findings: ["(failed) Bash: git push\nExit code 1\nerror: rejected"] });
});

test("the latest working form of each of the project's commands is kept whole", async () => {
  const long = `DATABASE=local pnpm --filter @acme/api test -- ${"--reporter=dot ".repeat(15)}`.trim();
  const serve = (t) => t.call("Bash", { command: "pnpm dev --port 4100" }, "", { backgroundTaskId: "b" });
  const { commands } = await run([
    pass("pnpm test"),
    edit,
    pass("pnpm build"),
    pass("git status"),
    pass("curl x"),
    pass(long),
    serve,
  ]);
  expect(commands).toEqual(["pnpm build", long, "pnpm dev --port 4100  # started in the background"]);
  expect((await run([pass("pnpm test"), edit])).commands).toEqual(["pnpm test  # not run since the last edits"]);
});
