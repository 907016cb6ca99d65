import { join } from "node:path";
import { expect, test } from "vitest";
import { RUNTIMES } from "../support/machine.ts";
import { projectWith, provide, runLine } from "./support.ts";

const UGLY = "let  a=1\n";
const PRETTY = "let a = 1;\n";

function project(runtime) {
  const files = {
    "clean.ts": "let a = 0;\n",
    "legacy.ts": "let  a=0\nlet  b=2\n",
    "small.min.js": "let a=1,b=2;\n",
    gen: `#!/bin/sh\necho '${UGLY.trim()}'\n`,
  };
  const machine = projectWith({ ".prettierrc": "{}", ...files }, { runtime });
  provide(machine, "node", "prettier");
  machine.commit("Start");
  return machine;
}

test.each([
  ["sed -i 's/a = 0;/ a=1/' clean.ts", "clean.ts", PRETTY],
  [`mkdir 'a b' && cd 'a b' && cat > new.ts <<'EOF'\n${UGLY}EOF`, "a b/new.ts", PRETTY],
  ["echo 'let  b=2' >> clean.ts; false", "clean.ts", "let a = 0;\nlet b = 2;\n"],
  ["git checkout -qb new && echo 'let  a=1' > new.ts", "new.ts", PRETTY],
  ["cp clean.ts a.bak && sed -i 's/a = 0;/ a=1/' clean.ts && git diff", "clean.ts", PRETTY],
  ["echo 'let  a=1' >> new.ts", "new.ts", PRETTY],
  ["printf 'let  a=1' | tee new.ts", "new.ts", PRETTY],
  ["sed 's/0;/1/' clean.ts > next && mv next clean.ts", "clean.ts", PRETTY],
])("%j is formatted", async (line, path, result) => {
  const machine = project();
  expect((await runLine(machine, line)).context).toContain(`prettier reformatted ${path}`);
  expect(machine.read(path)).toBe(result);
});

test.each([
  ["sed -i s/0/1/ legacy.ts", "legacy.ts", "let  a=1\nlet  b=2\n"],
  ["./gen > made.ts", "made.ts", UGLY],
  ["git show HEAD:legacy.ts > old.ts", "old.ts", "let  a=0\nlet  b=2\n"],
  ["mv legacy.ts moved.ts", "moved.ts", "let  a=0\nlet  b=2\n"],
  ["cp legacy.ts clean.ts", "clean.ts", "let  a=0\nlet  b=2\n"],
  ["cp legacy.ts clean.ts && sed -i s/0/1/ *.ts", "clean.ts", "let  a=1\nlet  b=2\n"],
  ["git mv legacy.ts moved.ts && sed -i s/0/1/ moved.ts", "moved.ts", "let  a=1\nlet  b=2\n"],
  ["echo '//' >> legacy.ts && mv legacy.ts moved.ts", "moved.ts", "let  a=0\nlet  b=2\n//\n"],
  ["sh -c \"$(echo ./gen '>made.ts')\"; echo '//' >> made.ts", "made.ts", `${UGLY}//\n`],
  ["echo 'let  a=1' > new.ts && git add new.ts", "new.ts", UGLY],
  ["sed -i s/1/3/ small.min.js", "small.min.js", "let a=3,b=2;\n"],
  ["sed -i 's/$/\\r/' clean.ts", "clean.ts", "let a = 0;\r\n"],
])("%j is not", async (line, path, result) => {
  const machine = project();
  expect((await runLine(machine, line)).stdout).toBe("");
  expect(machine.read(path)).toBe(result);
});

test.each(RUNTIMES)("a script from a heredoc gets ShellCheck, and no note stays behind, on %s", async (runtime) => {
  const machine = project(runtime);
  machine.write(
    "../bin/shellcheck",
    `#!/bin/sh\necho '{"comments":[{"line":2,"code":2164,"level":"warning"}]}'; exit 1\n`,
  );
  expect((await runLine(machine, "cat > run <<EOF\n#!/bin/sh\ncd a\nEOF")).context).toContain("line 2: SC2164");
  expect(machine.files(join(machine.state, "pending"))).toEqual([]);
});

test("a state folder that cannot be written does not stop the command", async () => {
  const machine = project();
  machine.write(join(machine.state, "pending"), "a file in the folder's place");
  const call = { tool_name: "Bash", tool_use_id: "t1", tool_input: { command: "sed -i s/0/1/ clean.ts" } };
  const { code, answer, message } = await machine.hook("pre-tool-use", call, { env: { BATON_DISABLE: "undo" } });
  expect([code, answer.hookSpecificOutput, message]).toEqual([0, undefined, expect.stringContaining("cannot write")]);
});

test("a save that comes while the formatter runs is newer work to undo", async () => {
  const gofmt = "#!/bin/sh\ncat >/dev/null; echo 'saved by the user' > a.go; echo formatted\n";
  const machine = projectWith({ "go.mod": "", "a.go": "a day of careful work\n", "../bin/gofmt": gofmt });
  const options = { env: { CLAUDE_PID: "7", BATON_DISABLE: "guard" } };
  const calls = ["echo short > a.go", "./next"].map((command, n) => ({
    tool_name: "Bash",
    tool_use_id: `t${n}`,
    tool_input: { command },
  }));
  for (const call of calls) {
    await machine.hook("pre-tool-use", call, options);
    await machine.run(["bash", "-c", call.tool_input.command]);
  }
  expect((await machine.hook("post-tool-batch", { tool_calls: calls }, options)).message).toContain("a.go");
  const [, first] = JSON.parse((await machine.baton(["undo", "--list", "--json"])).stdout);
  expect((await machine.baton(["undo", first.id, "--yes"])).stdout).toContain("has changed again since");
  expect(machine.read("a.go")).toBe("saved by the user\n");
});

test.each([
  ["echo formatted", "as written\n"],
  ["echo 'saved by the user' > a.go; echo 'a.go:1:1: expected package' >&2; exit 2", "saved by the user\n"],
])("before a later sed of the reply, only the formatter's own change is taken back: %s", async (tool, expected) => {
  const machine = projectWith({ "go.mod": "", "../bin/gofmt": `#!/bin/sh\ncat >/dev/null; ${tool}\n` });
  const fire = (script, tool_name, tool_input) =>
    machine.hook(script, { tool_name, tool_input, prompt_id: "p1" }, { env: { CLAUDE_PID: "7" } });
  const written = await fire("post-tool-use", "Write", { file_path: machine.write("a.go", "as written\n") });
  expect(written.context).toContain("a.go");
  await fire("pre-tool-use", "Bash", { command: "sed -i 2d a.go" });
  expect(machine.read("a.go")).toBe(expected);
});
