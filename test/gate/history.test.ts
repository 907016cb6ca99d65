import { join } from "node:path";
import { expect, test } from "vitest";
import { limitInPause, pauseAfterTimeout, recordRun } from "../../lib/gate/history.ts";
import { provide } from "../format/support.ts";
import { gated } from "./rig.ts";

const failing = (...names) => ({ "bug.txt": names.map((name, at) => `not ok ${at + 1} - ${name}\n`).join("") });
const blocks = async (turn) => (await turn).answer.decision === "block";

test("a failure is known in every conversation and worktree, until it passes there", async () => {
  const { machine, turn } = gated({ command: 'if [ -s bug.txt ]; then sed "s|HERE|$PWD|" bug.txt; exit 1; fi' });
  const old = { "bug.txt": "FAIL HERE/sum.js: adds\n" };
  expect(await blocks(turn(old))).toBe(true);
  machine.commit("Red");
  expect(await blocks(turn({ "README.md": "x" }, { session_id: "after-clear" }))).toBe(false);

  const cwd = join(machine.root, "tree");
  machine.git("worktree", "add", "-q", cwd);
  const inTree = (files) => turn(files, { session_id: "in-tree" }, { cwd });
  expect((await inTree({ "a.txt": "x" })).message).toContain("no new failure");
  expect((await inTree({ "bug.txt": "" })).stdout).toBe("");
  expect((await turn({ "b.txt": "x" })).message).toContain("no new failure");
  expect(await blocks(inTree(old))).toBe(true);
});

test("a test that passed while others failed is new when it fails again", async () => {
  const { turn } = gated();
  await turn(failing("a", "b"));
  expect(await blocks(turn(failing("b")))).toBe(false);
  expect(await blocks(turn(failing("c")))).toBe(true);
  const { reason } = (await turn(failing("c", "a", "b"))).answer;
  expect(reason).toMatch(/^New since the last test run:\n- a\n- b\n\n.*as before this turn: 1 test/);
});

test("a failing test whose file is renamed is no new failure, but its namesake in a second file is", async () => {
  const { turn } = gated();
  const failingIn = (...files) => ({
    "bug.txt": files.map((file) => `FAILED ${file}::test_rate - assert 1 == 2\n`).join(""),
  });
  await turn(failingIn("tests/test_tax.py"));
  expect(await blocks(turn(failingIn("tests/test_vat.py")))).toBe(false);
  expect(await blocks(turn(failingIn("tests/test_vat.py", "tests/test_fee.py")))).toBe(true);
});

test("a test is new even if its namesake in a file that is still there has just been fixed", async () => {
  const { turn } = gated();
  await turn({ "tests/test_users.py": "", "bug.txt": "FAILED tests/test_users.py::test_create - KeyError\n" });
  expect(await blocks(turn({ "bug.txt": "FAILED tests/test_orders.py::test_create - TypeError\n" }))).toBe(true);
});

test("a known failure in node:test's closing list does not hide a linter that runs after it", async () => {
  const { turn } = gated();
  const known = (got) =>
    `ℹ duration_ms 3\n\n✖ failing tests:\n\ntest at a.js:3:1\n✖ old (1ms)\n  Error: got ${got}\n  \n      at f\n`;
  await turn({ "bug.txt": known("pears") });
  expect(await blocks(turn({ "bug.txt": known("apples") }))).toBe(false);
  const { answer } = await turn({ "bug.txt": `${known("apples")}\nb.js\n  1:7  error  'x' is never used\n` });
  expect(answer.reason).toMatch(/^New since.*\n- .*never used/);
});

test("a failure stays new for the rest of its turn, and blocks again when its report changes", async () => {
  const { machine, turn, stopAgain } = gated();
  const report = (actual) => `not ok 1 - total\n  actual: ${actual}\n`;
  await turn({ "a.txt": "green" });
  expect(await blocks(turn({ "bug.txt": report(4) }))).toBe(true);
  machine.write("bug.txt", report(5));
  expect(await blocks(stopAgain())).toBe(true);
  machine.write("bug.txt", report(6));
  expect((await stopAgain()).message).toContain("with a new failure");
  expect((await turn({ "bug.txt": report(7) })).message).toContain("no new failure");
});

test.each([
  ["a check that runs after the tests", "SyntaxError: Unexpected token"],
  ["an unhandled rejection", "⎯⎯⎯ Unhandled Rejection ⎯⎯⎯\nError: late\n   Duration  1s"],
])("a known failure does not hide %s", async (_what, more) => {
  const { turn } = gated();
  const known = "not ok 1 - old\n# duration_ms 3\n";
  await turn({ "bug.txt": known });
  expect(await blocks(turn({ "bug.txt": `${known}npm error Lifecycle script failed` }))).toBe(false);
  expect((await turn({ "bug.txt": known + more })).answer.reason).toMatch(/^New since.*\n- .*Error: /);
});

test("a mistyped command in a script that used to run is a failure for Claude", async () => {
  const { turn } = gated({ command: "sh tool.sh" });
  await turn({ "tool.sh": "echo fine" });
  expect((await turn({ "tool.sh": "ecoh fine" })).answer.reason).toContain("ecoh");
});

test.each([
  [undefined, "a week", 0],
  [200_000, "an hour", 0],
  [4000, "hung", 20_000],
])("after a last run of %s ms, a timeout of 300 s gives %s, and a limit of %i", (tookMs, pause, limit) => {
  const suite = { place: { root: "/project", folder: "/project" }, command: pause };
  if (tookMs) recordRun(suite, [], tookMs);
  expect([pauseAfterTimeout(suite, 300), limitInPause(suite, 300)]).toEqual([pause, limit]);
  recordRun(suite, [], 1000);
  expect(limitInPause(suite, 300)).toBeUndefined();
});

test("with no earlier result, nothing is laid at Claude's door", async () => {
  const { reason } = (await gated().turn(failing("a"))).answer;
  expect(reason).toContain("no earlier result");
  expect(reason).not.toMatch(/New since|this turn/);
});

test("the last result is kept for the handoff, new failures first and redacted", async () => {
  const { machine, turn } = gated();
  await turn(failing("a"));
  await turn(failing("a", "logs in with password=hunter22"));
  const [record] = machine.files(join(machine.state, "test-results"));
  expect(JSON.parse(machine.read(record)).value).toMatchObject({
    outcome: "failed",
    failing: ["logs in with password=[redacted]", "a"],
  });
});

test.each([
  ["an undeclared package", "Cannot find module 'left-pad'", {}],
  ["a file of an installed package", "Cannot find module 'zod/typo'", { "node_modules/zod/index.js": "" }],
  ["a mistyped Python module", "ModuleNotFoundError: No module named 'shopp'", {}],
  ["the project's own Python module", "ModuleNotFoundError: No module named 'shop'", {}],
])("the lack of %s is a failure for Claude", async (_what, output, files) => {
  const { machine, turn } = gated();
  machine.write("package.json", { dependencies: { zod: "4" }, scripts: { "left-pad": "true" } });
  machine.write("src/shop/__init__.py", "import shop.cart\n");
  machine.commit("Start");
  expect(await blocks(turn({ ...files, "bug.txt": output }))).toBe(true);
});

test.each(["npm test", "node node_modules/runner/cli.js"])("in a fresh worktree, %s is reported", async (command) => {
  const { machine, turn } = gated({ command });
  provide(machine, "node", "npm");
  machine.write("package.json", { scripts: { test: "runner" }, devDependencies: { runner: "1" } });
  machine.commit("Start");
  const cwd = join(machine.root, "tree");
  machine.git("worktree", "add", "-q", cwd);
  const { answer } = await turn({ "a.txt": "x" }, {}, { cwd, env: { NPM_CONFIG_UPDATE_NOTIFIER: "false" } });
  expect(answer).toEqual({ systemMessage: expect.stringMatching(/could not run.*runner/) });
});

test("a package that one test file lacks does not hide a new failure in another", async () => {
  const { machine, turn } = gated({ command: "node --test" });
  provide(machine, "node");
  const suite = (body) => ({ "b.test.js": `require("node:test")("adds", () => { ${body} });` });
  const lacking = { "package.json": { dependencies: { pad: "1" } }, "a.test.js": 'require("pad");' };
  expect((await turn({ ...lacking, ...suite("") })).message).toContain("could not run");
  expect((await turn(suite("throw 1"))).answer.reason).toMatch(/^New since.*\n- b.test.js > adds\n\n/);
});

test("after a timeout the user is told once, and waits again only with another command or more time", async () => {
  const { machine, config, turn, runs } = gated({ command: "[ -e quick ] || sleep 60", timeoutSeconds: 1 });
  expect((await turn({ "a.txt": "1" })).message).toMatch(/timed out after 1 second.*Narrow gate.command/);
  expect((await turn({ "a.txt": "2" })).stdout).toBe("");
  expect((await turn({ quick: "" }, { session_id: "other" })).stdout).toBe("");
  expect(runs()).toHaveLength(1);
  machine.write("../home/.claude/baton.json", { gate: { ...config.gate, timeoutSeconds: 30 } });
  await turn({ "a.txt": "3" });
  machine.write("../home/.claude/baton.json", {
    gate: { command: `${config.gate.command} --fast`, timeoutSeconds: 20 },
  });
  await turn({ "a.txt": "4" });
  expect(runs()).toHaveLength(3);
});

test("gate.ignore names the paths whose changes start no run", async () => {
  const { machine, turnRunsTests } = gated();
  machine.write(".claude/baton.json", { gate: { ignore: ["*.md", "./docs/", "!SPEC.md"] } });
  const changing = (...paths) => turnRunsTests(() => paths.map((path) => machine.write(path, crypto.randomUUID())));
  expect(await changing("src/README.MD", "docs/a/b.png")).toBe(false);
  expect(await turnRunsTests(() => [machine.write("b.md", "x"), machine.commit("Docs")])).toBe(false);
  expect(await changing("SPEC.md")).toBe(true);
  expect(await changing("a.md", "src/docs/a.ts")).toBe(true);
});

test("a random word does not make an old failure new, and one more such line is new", async () => {
  const { turn } = gated();
  const refused = (...sessions) => ({ "bug.txt": sessions.map((id) => `Error: db refused session ${id}\n`).join("") });
  expect((await turn(refused("q7Zp+Kx9"))).answer.decision).toBe("block");
  expect((await turn(refused("bXKdwpeR"))).message).toContain("no new failure");
  // The user has been told of this very failure.
  expect((await turn(refused("48213"))).stdout).toBe("");
  expect((await turn(refused("a1b2c3", "d4e5f6"))).answer.reason).toMatch(/^New since.*\n- .*d4e5f6\n\n/);
});

test("a password from a config that git ignores is neither shown nor stored", async () => {
  const { machine, turn } = gated();
  const password = crypto.randomUUID().slice(0, 13);
  machine.write(".gitignore", "local.json\n");
  machine.write("config/local.json", { password });
  const { stdout } = await turn({ "bug.txt": `Error: ${password} was refused\n` });
  const everything = [stdout, ...machine.files(join(machine.state, "test-results")).map((file) => machine.read(file))];
  for (const text of everything) expect(text).toMatch(/Error: \[redacted\S* was refused/);
  expect(everything).toHaveLength(2);
});

test("one test that lacks a package is a failure like the others", async () => {
  const { machine, turn } = gated({ command: "node --test" });
  provide(machine, "node");
  const suite = (...bodies) => ({
    "a.test.js": bodies.map((body, at) => `require("node:test")("t${at}", () => { ${body} });`).join("\n"),
  });
  machine.write("package.json", { dependencies: { pad: "1" } });
  const old = ["", "throw 1", 'require("pad")'];
  expect((await turn(suite(...old))).answer.reason).toMatch(/no earlier result.*\n- .*t1\n- .*t2/);
  expect((await turn(suite(...old, ""))).message).toMatch(/no new failure\.\n.*t1\n.*t2$/);
  expect((await turn(suite(...old, "throw 2"))).answer.reason).toContain("as before this turn: 2 tests");
  expect((await turn(suite(...old, "", 'require("pad")'))).message).toContain("could not run");
});
