// After a call that no feature cares for, the launcher starts no runtime.
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectWith, stamping } from "./support.ts";

function session(files = {}) {
  const machine = projectWith({ "a.ts": "a\n", "go/go.mod": "", "go/a.go": "a\n", ...files });
  const env = { CLAUDE_PID: "7" };
  const callOf = (path, tool_use_id, agent_id) => ({
    tool_name: "Write",
    tool_use_id,
    agent_id,
    tool_input: { file_path: join(machine.project, path) },
  });
  return {
    machine,
    before: (path, id = "t1", agent = undefined) => machine.hook("pre-tool-use", callOf(path, id, agent), { env }),
    after: (path, id = "t1", agent = undefined) => machine.hook("post-tool-use", callOf(path, id, agent), { env }),
    beforeCommand: (command) => machine.hook("pre-tool-use", { tool_name: "Bash", tool_input: { command } }, { env }),
    /** Only a hook that runs objects to its payload. */
    starts: async (pid = "7") => (await machine.hook("post-tool-use", "{", { env: { CLAUDE_PID: pid } })).stdout !== "",
  };
}

test("the hook is skipped after idle edits, but only in a client that has had the hook before them", async () => {
  const { before, starts } = session();
  expect(await starts()).toBe(true);
  await before("a.ts");
  expect([await starts("77"), await starts(), await starts()]).toEqual([true, false, false]);
});

test("the hook is skipped after a command that only reads", async () => {
  const { beforeCommand, starts } = session();
  await beforeCommand("cat a.ts");
  expect(await starts()).toBe(false);
  await beforeCommand("./job");
  expect(await starts()).toBe(true);
});

test.each([
  ["a file with a formatter", "go/a.go", {}],
  ["a new file", "new.ts", {}],
  ["a file that may become a script", "run", { run: "" }],
  ["a file under a broken config", "a.py", { "a.py": "", "pyproject.toml": "[tool.ruff.format" }],
  ["a file of a configured row", "a.ts", { "../home/.claude/baton.json": { format: { formatters: { x: {} } } } }],
])("the hook runs after %s, even beside an idle edit", async (_what, path, files) => {
  const { before, starts } = session(files);
  await before(path);
  await before("a.ts", "t2");
  expect(await starts()).toBe(true);
});

test("undo follows a file that Claude made, and a finished edit holds up no later one", async () => {
  const { machine, before, after, starts } = session({ "../bin/gofmt": stamping("formatted") });
  await before("go/a.go");
  expect((await after("go/a.go")).context).toContain("reformatted");
  await before("a.ts");
  expect(await starts()).toBe(false);

  await before("made.ts");
  machine.write("made.ts", "");
  rmSync(join(machine.state, "pending"), { recursive: true });
  await before("made.ts");
  expect(await starts()).toBe(true);
});

test("a refused edit holds up only the agent's next call", async () => {
  const { before, after, starts } = session();
  await before("go/a.go");
  await before("a.ts", "t2");
  expect(await starts()).toBe(true);
  await after("a.ts", "t2");
  expect(await starts()).toBe(false);
});

test("an edit that waits keeps its hook while another agent works, for up to an hour", async () => {
  const { machine, before, after, starts } = session();
  await before("go/a.go");
  await before("a.ts", "t2", "helper");
  await after("a.ts", "t2", "helper");
  expect(await starts()).toBe(true);
  for (const note of machine.files(join(machine.state, "pending"))) utimesSync(note, 1, 1);
  await after("a.ts", "t3", "helper");
  expect(await starts()).toBe(false);
});
