import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { describeVariables } from "../../lib/facts/variables.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";

function project(files = {}, context = {}, options = {}) {
  const machine = freshMachine(options);
  machine.write(join(machine.bin, "node"), "#!/bin/sh\necho v20.11.1");
  machine.write(join(machine.bin, "python3"), "#!/bin/sh\necho Python 3.11.2");
  machine.write(join(machine.home, ".claude/baton.json"), { context });
  for (const [name, content] of Object.entries(files)) machine.write(name, content);
  return machine;
}

async function factsOf(machine, how) {
  const { context, message } = await machine.hook("session-start", { source: "startup" }, how);
  expect(message).toBe("");
  return context.split("\n").slice(1).join("\n");
}

test("a runtime that fits is asked once for each client, and one that does not at every start", async () => {
  const machine = project({ ".nvmrc": "20", "../bin/node": "#!/bin/sh\nprintf x >> ../asked; echo v20.11.1" });
  async function asksAt(source, pid = "7") {
    machine.write("../asked", "");
    await machine.hook("session-start", { source }, { env: { CLAUDE_PID: pid } });
    return machine.read("../asked") !== "";
  }
  expect([await asksAt("startup"), await asksAt("clear"), await asksAt("clear", "8")]).toEqual([true, false, true]);
  machine.write(".nvmrc", "22");
  expect([await asksAt("clear"), await asksAt("compact")]).toEqual([true, true]);
});

const node = (file, version) => `- ${file} asks for Node ${version}, but \`node\` on PATH is 20.11.1.`;
const NEEDS_ZOD = { "package.json": { dependencies: { zod: "4" }, devDependencies: { "@types/node": "22" } } };

test.each([
  [{ ".nvmrc": "\uFEFF# Ours\r\n\r\nv22 \r\n" }, node(".nvmrc", "22")],
  [{ ".node-version": "20.1" }, node(".node-version", "20.1")],
  [{ ".tool-versions": "python 3.11.2\nnodejs 22.1.0 # LTS" }, node(".tool-versions", "22.1.0")],
  [{ "mise.toml": '[tools]\nnode = { version = "22" }' }, node("mise.toml", "22")],
  [{ "mise.toml": '\uFEFF[tools]\r\nnode = [\r\n  "22",\r\n  "20",\r\n]' }, node("mise.toml", "22")],
  [{ ".mise.toml": '[env]\nnode = "22"' }, ""],
  [{ "mise.toml": '[tools\nnode = "22"' }, ""],
  [{ "package.json": { engines: { node: ">= 22" } } }, node("package.json", ">= 22")],
  [{ "package.json": '// Ours\n{ "volta": { "node": "22.1.0", }, }' }, node("package.json", "22.1.0")],
  [{ ".python-version": "3.13\n" }, "- .python-version asks for Python 3.13, but `python3` on PATH is 3.11.2."],
  [{ ".dvmrc": "2.0.0" }, "- .dvmrc asks for Deno 2.0.0, but there is no `deno` on PATH."],
  [{ ".nvmrc": "20", ".python-version": "3.11" }, ""],
  [{ ".nvmrc": "lts/iron", "package.json": "{" }, ""],
  [NEEDS_ZOD, "- The dependencies in package.json are not installed: there is no node_modules."],
  [{ ...NEEDS_ZOD, "node_modules/zod/a": "" }, "- In package.json but not installed in node_modules: @types/node."],
  [{ ...NEEDS_ZOD, ".pnp.cjs": "" }, ""],
  [{ "uv.lock": "" }, "- The Python dependencies in uv.lock are not installed: there is no .venv."],
  [{ "uv.lock": "", ".venv/a": "" }, ""],
])("%j gives %j", async (files, facts) => {
  expect(await factsOf(project(files, {}, { git: false }))).toBe(facts);
});

test("a package of a monorepo has the pin and the hoisted packages of the top", async () => {
  const files = { ".nvmrc": "22", "node_modules/zod/a": "", "-it's ș/package.json": { dependencies: { zod: "4" } } };
  const machine = project(files);
  expect(await factsOf(machine, { cwd: join(machine.project, "-it's ș") })).toBe(node(".nvmrc", "22"));
});

test.each([
  ["merge", "merge"],
  ["rebase", "rebase of topic"],
  ["cherry-pick", "cherry-pick"],
])("a %s under way is stated", async (command, name) => {
  const machine = project({ "a.txt": "main" });
  machine.commit("Main");
  machine.git("checkout", "-qb", "topic", "HEAD~");
  machine.write("a.txt", "topic");
  machine.commit("Topic");
  expect(await factsOf(machine)).toBe("");
  await machine.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.invalid", command, "main"]);
  expect(await factsOf(machine)).toBe(`- A git ${name} is in progress.`);
});

test("a series of picks is still under way after its conflict was committed", async () => {
  const machine = project({ "a.txt": "main" });
  machine.commit("Main");
  machine.write("b.txt", "main");
  machine.commit("More");
  machine.git("checkout", "-qb", "topic", "HEAD~2");
  machine.write("a.txt", "topic");
  machine.commit("Topic");
  await machine.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.invalid", "cherry-pick", "..main"]);
  machine.commit("Resolve");
  expect(await factsOf(machine)).toBe("- A git cherry-pick or revert is in progress.");
});

test.each([
  ["^18.18 || ^20.9.0", true],
  [">=18 <20", false],
  ["<=20", true],
  [">20", false],
  ["~20.10", false],
  ["20.x", true],
  ["16 - 18", false],
])("Node 20.11.1 satisfies %s: %s", async (range, isMet) => {
  const machine = project({ "package.json": { engines: { node: range } } }, {}, { git: false });
  expect(await factsOf(machine)).toBe(isMet ? "" : node("package.json", range));
});

test.each([
  ["AWS_PROFILE", "staging", "AWS_PROFILE=staging"],
  ["GIT_AUTHOR_NAME", "Ada", "GIT_AUTHOR_NAME=Ada"],
  ["DATABASE_URL", "postgres://app:hunter22@db/shop", "DATABASE_URL=postgres://app:[redacted]@db/shop"],
  ["STRIPE_KEY", "short", "STRIPE_KEY is set (value withheld)."],
  ["MYSQL_PWD", "short", "MYSQL_PWD is set (value withheld)."],
  ["ACME", "9f8e7d6c5b4a39281706f5e4", "ACME is set (value withheld)."],
  ["ACME", "123e4567-e89b-42d3-a456-426614174000", "ACME is set (value withheld)."],
  ["PW", "short", "PW is set (value withheld)."],
  ["PWD_DB", "short", "PWD_DB is set (value withheld)."],
  ["PWD", "/shop", "PWD=/shop"],
  ["DB_CREDS", "app:short", "DB_CREDS is set (value withheld)."],
  ["MNEMONIC", "cat dog", "MNEMONIC is set (value withheld)."],
  ["DB", "root:short@tcp(db:3306)/shop", "DB=root:[redacted]@tcp(db:3306)/shop"],
  ["DB", "scott/tiger@db:1521/shop", "DB is set (value withheld)."],
  ["REMOTE", "https://short@example.com/a", "REMOTE is set (value withheld)."],
  ["EMAIL", "ada@example.com", "EMAIL=ada@example.com"],
  ["ACME", undefined, "ACME is not set."],
])("%s=%s is told as %s", (name, value, statement) => {
  vi.stubEnv(name, value);
  expect(describeVariables([name])).toEqual([statement]);
  vi.unstubAllEnvs();
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("commands run side by side, and one that is down costs one line", async () => {
    // Each of the first two ends only once the other has started.
    const meet = (own, other) => `touch ${own}; until [ -e ${other} ]; do sleep 0.05; done`;
    const commands = [
      `${meet("a", "b")}; cat inbox`,
      meet("b", "a"),
      "sleep 60",
      "echo no >&2; exit 7",
      "no-such-digest",
    ];
    const files = { inbox: "2 messages\n\x1b[1mpassword=hunter22\n" };
    const machine = project(files, { commands, timeoutSeconds: 2, env: ["STAGE"] }, { runtime });
    expect((await factsOf(machine, { env: { STAGE: "dev" } })).split("\n")).toEqual([
      "- STAGE=dev",
      `- Output of \`${commands[0]}\`:`,
      "  2 messages",
      "  password=[redacted]",
      "- `sleep 60` timed out after 2 s.",
      "- `echo no >&2; exit 7` failed with exit code 7.",
      "- `no-such-digest` was not found.",
    ]);
  });
});

test("long outputs share what the short facts leave of 2,500 characters", async () => {
  const machine = project({ ".nvmrc": "22" }, { commands: ["seq 500000", "yes 😀 | head -n 9000", "echo last"] });
  const { context } = await machine.hook("session-start", { source: "startup" });
  expect(context.length).toBeLessThanOrEqual(2500);
  expect(context.length).toBeGreaterThan(2400);
  expect(context.isWellFormed()).toBe(true);
  expect(context).toMatch(/is 20\.11\.1\.\n.*\n {2}100\n.*😀.*\n {2}last$/s);
});
