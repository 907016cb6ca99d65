// After an edit that no feature cares for, the launcher starts no runtime.
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectWith, stamping } from "./support.ts";

function session(files = {}) {
  const machine = projectWith({ "a.ts": "a\n", "go/go.mod": "", "go/a.go": "a\n", ...files });
  const env = { CLAUDE_PID: "7" };
  const callOf = (path, tool_use_id) => ({
    tool_name: "Write",
    tool_use_id,
    tool_input: { file_path: join(machine.project, path) },
  });
  return {
    machine,
    before: (path, id = "t1") => machine.hook("pre-tool-use", callOf(path, id), { env }),
    after: (path, id = "t1") => machine.hook("post-tool-use", callOf(path, id), { env }),
    /** Only a hook that runs objects to its payload. */
    starts: async (pid = "7") => (await machine.hook("post-tool-use", "{", { env: { CLAUDE_PID: pid } })).stdout !== "",
  };
}

test("one hook is skipped for one idle edit, and only in that client", async () => {
  const { before, starts } = session();
  await before("a.ts");
  expect([await starts("77"), await starts()]).toEqual([true, false]);
  const other = session();
  await other.before("a.ts");
  expect([await other.starts(), await other.starts()]).toEqual([false, true]);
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
  rmSync(join(machine.state, "editing"), { recursive: true });
  await before("made.ts");
  expect(await starts()).toBe(true);
});

test("an edit that was refused holds up later ones only for a minute, and one that waited still gets its hook", async () => {
  const { machine, before, starts } = session();
  await before("go/a.go");
  for (const note of machine.files(join(machine.state, "editing"))) utimesSync(note, 1, 1);
  await before("a.ts", "t2");
  expect([await starts(), await starts()]).toEqual([false, true]);
});
