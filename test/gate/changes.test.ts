import { chmodSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RUNTIMES, samplePayload } from "../support/machine.ts";
import { gated } from "./rig.ts";

const ODD = `-d ir/it's "ș" 日本.txt`;

function dirtyProject(options) {
  const gate = gated(options);
  const { machine } = gate;
  for (const name of ["clean.txt", "dirty.txt", "gone.txt", ODD]) machine.write(name, "one");
  machine.write(".gitignore", "out/\n");
  machine.commit("Add files");
  utimesSync(machine.write("dirty.txt", "two"), 1, 1);
  machine.write("new/file.txt", "one");
  rmSync(join(machine.project, "gone.txt"));
  return gate;
}

const at = (machine, name) => join(machine.project, name);
const CHANGES = {
  "an edit to an oddly named file": (m) => m.write(ODD, "two"),
  "an edit of the same size to a dirty file, with its mtime set back": (m) =>
    utimesSync(m.write("dirty.txt", "six"), 2, 2),
  "an edit inside an untracked folder": (m) => m.write("new/file.txt", "two"),
  "a deletion": (m) => rmSync(at(m, "clean.txt")),
  "the deletion of an untracked folder": (m) => rmSync(at(m, "new"), { recursive: true }),
  "a folder replaced by a file": (m) => [rmSync(at(m, "new"), { recursive: true }), m.write("new", "x")],
  "a moved folder": (m) => renameSync(at(m, "-d ir"), at(m, "moved")),
  "a changed mode": (m) => chmodSync(at(m, "dirty.txt"), 0o755),
  "a discarded edit": (m) => m.git("checkout", "--", "dirty.txt"),
  "a committed edit": (m) => [m.write("clean.txt", "two"), m.commit("Edit")],
};
const NO_CHANGES = {
  "a question on a dirty tree": () => {},
  "committing earlier work": (m) => m.commit("Save"),
  "a new branch": (m) => m.git("checkout", "-qb", "topic"),
  "rewriting a file with the same content": (m) => m.write("dirty.txt", "two"),
  "an ignored file": (m) => m.write("out/log", "x"),
  "a permission that the client saves": (m) => m.write(".claude/settings.local.json", {}),
};

test.each(Object.entries(NO_CHANGES))("%s runs nothing", async (_name, work) => {
  const { machine, turnRunsTests } = dirtyProject();
  expect(await turnRunsTests(() => work(machine))).toBe(false);
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  test.each(Object.entries(CHANGES))("%s runs the tests, once", async (_name, change) => {
    const { machine, turnRunsTests } = dirtyProject({ runtime });
    expect(await turnRunsTests(() => change(machine))).toBe(true);
    expect(await turnRunsTests()).toBe(false);
  });

  test("the user's edits and commits between turns are not the next turn's work", async () => {
    const { machine, turnRunsTests } = dirtyProject({ runtime });
    expect(await turnRunsTests(() => machine.write(ODD, "two"))).toBe(true);
    machine.write("clean.txt", "mine");
    machine.commit("Mine");
    machine.write("dirty.txt", "mine");
    expect(await turnRunsTests()).toBe(false);
  });

  test("a folder without git is watched file by file", async () => {
    const { machine, turnRunsTests } = gated({ runtime, git: false });
    machine.write(ODD, "one");
    expect(await turnRunsTests(() => machine.write("node_modules/a/index.js", ""))).toBe(false);
    expect(await turnRunsTests(() => machine.write(ODD, "two"))).toBe(true);
    expect(await turnRunsTests(() => rmSync(at(machine, ODD)))).toBe(true);
  });
});

test("what the tests write does not run them again", async () => {
  const { machine, turnRunsTests, stop, runs } = gated({ command: "date +%N >> report.txt" });
  expect(await turnRunsTests(() => machine.write("a.txt", "x"))).toBe(true);
  await stop();
  expect(runs()).toHaveLength(1);
});

test("the first commit of a repository counts", async () => {
  const { machine, turnRunsTests } = gated({ git: false });
  machine.git("init", "-q");
  expect(await turnRunsTests(() => [machine.write("a.txt", "x"), machine.commit("First")])).toBe(true);
});

test("each edit and commit inside a nested repository counts", async () => {
  const { machine, turnRunsTests } = gated();
  const commit = () => [machine.git("-C", "inner", "add", "."), machine.git("-C", "inner", "commit", "-qm", "Inner")];
  machine.write("inner/a.txt", "one");
  machine.git("-C", "inner", "init", "-q");
  commit();
  expect(await turnRunsTests()).toBe(false);
  expect(await turnRunsTests(() => [machine.write("inner/a.txt", "two"), commit()])).toBe(true);
  expect(await turnRunsTests(() => machine.write("inner/a.txt", "six"))).toBe(true);
});

test("with only Stop events, uncommitted work and later commits count", async () => {
  const { machine, stop, runs } = dirtyProject();
  await stop();
  await stop();
  expect(runs()).toHaveLength(1);
  machine.write("clean.txt", "two");
  machine.commit("Edit");
  await stop();
  await stop({ session_id: "on-a-clean-tree" });
  expect(runs()).toHaveLength(2);
});

test("the start of a session is a baseline, and compaction is not", async () => {
  const { machine, stop, runs } = dirtyProject();
  await machine.hook("session-start", { source: "startup" });
  await stop();
  expect(runs()).toEqual([]);
  machine.write("clean.txt", "two");
  await machine.hook("session-start", { source: "compact" });
  await stop();
  expect(runs()).toHaveLength(1);
});

test("a message typed during a turn keeps its edits, and a question after an interrupt does not", async () => {
  const { machine, prompt, stop, runs } = gated();
  for (const [first, second] of ["aa", "bc"]) {
    await prompt({ prompt_id: first });
    machine.write("a.txt", first);
    await prompt({ prompt_id: second });
    await stop({ prompt_id: second });
    expect(runs()).toHaveLength(1);
  }
});

test("the check waits for a background agent, but not for a server", async () => {
  const { machine, prompt, stop, runs } = gated();
  await prompt();
  machine.write("a.txt", "x");
  await stop({ background_tasks: samplePayload("Stop.background-tasks").background_tasks });
  expect(runs()).toEqual([]);
  await prompt({ prompt: samplePayload("UserPromptSubmit.task-notification").prompt });
  await stop({ background_tasks: [{ id: "1", type: "shell", status: "running", command: "npm run dev" }] });
  expect(runs()).toHaveLength(1);
});

test("the check waits while a conflict is open", async () => {
  const { machine, prompt, stop, runs } = gated();
  const commitOn = (branch, ...options) => {
    machine.git("switch", "-q", ...options, branch);
    machine.write("a.txt", `${branch}\n`);
    machine.commit(branch);
  };
  commitOn("feat", "-c");
  commitOn("main");
  await prompt();
  expect(
    (await machine.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.com", "merge", "feat"])).stdout,
  ).toContain("CONFLICT");
  await stop();
  expect(runs()).toEqual([]);
  await prompt();
  machine.write("a.txt", "both\n");
  await stop();
  expect(runs()).toHaveLength(1);
});

describe("the command runs", () => {
  test("at the top of the worktree that holds cwd", async () => {
    const { machine, turnRunsTests, runs } = gated();
    const worktree = join(machine.root, `-it's "ș" tree`);
    const work = () => {
      machine.git("worktree", "add", "-q", "-b", "topic", worktree);
      machine.write(join(worktree, "src/a.txt"), "x");
      machine.git("-C", worktree, "add", ".");
      machine.git("-C", worktree, "commit", "-qm", "Work");
    };
    await turnRunsTests(work, { cwd: join(worktree, "src") });
    expect(runs()).toEqual([worktree]);
  });

  test.each(["baton.json", "baton.local.json"])("in the package of a monorepo that has its own %s", async (name) => {
    const { machine, config, prompt, stop, runs } = gated();
    const api = join(machine.project, "packages/api");
    machine.write(join(api, ".claude", name), config);
    await machine.baton(["trust", api]);
    const how = { cwd: api, env: { CLAUDE_PROJECT_DIR: api } };
    await prompt({}, how);
    machine.write("packages/shared/a.txt", "x");
    await stop({}, how);
    expect(runs()).toEqual([api]);
  });

  test("never in another repository that Claude has moved into", async () => {
    const { machine, turnRunsTests, runs } = gated();
    const other = join(machine.root, "other");
    machine.git("init", "-q", other);
    await turnRunsTests(() => [machine.write(join(other, "a.txt"), "x"), machine.write("a.txt", "x")], { cwd: other });
    expect(runs()).toEqual([machine.project]);
  });
});

test("a project that the repository around it ignores is watched like a folder without git", async () => {
  const { machine, config, prompt, stop, runs } = gated();
  const inner = join(machine.project, "scratch/shop");
  machine.write(".gitignore", "scratch/\n");
  machine.write(join(inner, ".claude/baton.json"), config);
  await machine.baton(["trust", inner]);
  const how = { cwd: inner, env: { CLAUDE_PROJECT_DIR: inner } };
  await prompt({}, how);
  await stop({}, how);
  expect(runs()).toEqual([]);
  await prompt({}, how);
  machine.write(join(inner, "a.txt"), "x");
  await stop({}, how);
  expect(runs()).toEqual([inner]);
});

test("an edit counts in a submodule that git is set to keep quiet about", async () => {
  const { machine, turnRunsTests } = gated();
  machine.write("lib/a.txt", "one");
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Start"],
  ])
    machine.git("-C", "lib", ...args);
  machine.write(".gitmodules", '[submodule "lib"]\npath = lib\nurl = ./lib\nignore = all\n');
  machine.git("-c", "advice.addEmbeddedRepo=false", "add", "--no-warn-embedded-repo", ".");
  machine.commit("Add lib");
  expect(await turnRunsTests()).toBe(false);
  expect(await turnRunsTests(() => machine.write("lib/a.txt", "two"))).toBe(true);

  machine.git("-C", "lib", "commit", "-qam", "Two");
  machine.git("add", "--force", "lib");
  machine.git("commit", "--allow-empty", "-qm", "Move lib");
  await turnRunsTests();
  const commitInBoth = () => {
    machine.write("lib/a.txt", "three");
    machine.git("-C", "lib", "add", ".");
    machine.git("-C", "lib", "commit", "-qm", "Three");
    machine.git("add", "--force", "lib");
    machine.git("commit", "--allow-empty", "-qm", "Move lib again");
  };
  expect(await turnRunsTests(commitInBoth)).toBe(true);
});
