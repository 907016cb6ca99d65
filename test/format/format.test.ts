import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RUNTIMES } from "../support/machine.ts";
import { edit, projectWith, stamping, stampingFile } from "./support.ts";

const PRETTIER = "node_modules/.bin/prettier";
const withPrettier = (script, more = {}, options = {}) =>
  projectWith({ ".prettierrc": "", [PRETTIER]: script, ...more }, options);

async function textAfter(machine, path, options) {
  await edit(machine, path, "", options);
  return machine.read(path).trim();
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("in a monorepo the nearest binary runs, then the root's, then PATH's", async () => {
    const more = { [`app/${PRETTIER}`]: stamping("app"), "../bin/prettier": stamping("path") };
    const machine = withPrettier(stamping("root"), more, { runtime });
    expect(await textAfter(machine, "app/a.ts")).toBe("app");
    expect(await textAfter(machine, "lib/a.ts")).toBe("root");
    rmSync(join(machine.project, PRETTIER));
    expect(await textAfter(machine, "lib/a.ts")).toBe("path");
  });

  test("works in a folder without git, and on a name that a shell would act on", async () => {
    const machine = withPrettier(stamping("done"), {}, { runtime, git: false });
    expect(await textAfter(machine, "--$& $(echo) `echo` 'é' \"\n\".ts")).toBe("done");
  });

  test("says nothing of a file that is gone", async () => {
    const machine = withPrettier(stamping("done"), {}, { runtime });
    expect(await edit(machine, "gone/a.ts")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  });

  test("a printed result keeps the BOM, and never replaces a newer save", async () => {
    const row = (command) => ({ format: { formatters: { own: { command, extensions: [".txt"], stdin: true } } } });
    const machine = projectWith({ "../home/.claude/baton.json": row(["tr", "a", "b"]) }, { runtime });
    await edit(machine, "a.txt", "\uFEFFa");
    expect(machine.read("a.txt")).toBe("\uFEFFb");
    expect((await edit(machine, "a.txt")).stdout).toBe("");
    machine.write("../home/.claude/baton.json", row(["sh", "-c", 'cat; echo; printf newer > "$0"', "{file}"]));
    await edit(machine, "a.txt");
    expect(machine.read("a.txt")).toBe("newer");
  });
});

test("Claude is told which lines changed", async () => {
  const machine = withPrettier(`#!/bin/sh\nprintf 'a\\nb\\nc\\nd\\n'\n`);
  expect((await edit(machine, "a.ts", "a\nb c\nd\n")).context).toContain("reformatted a.ts (now lines 2-3)");
  expect((await edit(machine, "a.ts", "a\nb\nc \nd\n")).context).toContain("(now line 3)");
  expect((await edit(machine, "a.ts", "a\nb\nc\nd")).context).toContain("(now line 4)");
});

test("a long error is trimmed, plain and free of secrets", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const lines = `printf '\\033[31ma.ts:1:2 SyntaxError\\033[0m ${token}\\n' >&2; seq 5000 >&2`;
  const { context } = await edit(withPrettier(`#!/bin/sh\n${lines}\nexit 2\n`), "a.ts", "x");
  expect(context).toContain("a.ts:1:2 SyntaxError [redacted]\n1\n");
  expect(context.split("\n").length).toBeLessThan(25);
});

test("a missing formatter is one message to the user, and no other takes its place", async () => {
  const machine = withPrettier(stamping("prettier"), { "app/biome.json": {} });
  expect(await edit(machine, "app/a.ts", "")).toMatchObject({
    context: "",
    message: expect.stringContaining("calls for biome"),
  });
  expect((await edit(machine, "app/b.ts", "")).stdout).toBe("");
  expect(machine.read("app/a.ts")).toBe("");
});

test("the config in a home folder is not a project's", async () => {
  const files = { "../home/.prettierrc": "", "../bin/prettier": stamping("done") };
  const machine = projectWith(files, { git: false });
  expect(await textAfter(machine, "../home/notes/a.md")).toBe("");
  machine.write("../home/notes/.prettierrc", "");
  expect(await textAfter(machine, "../home/notes/a.md")).toBe("done");
});

test("a worktree inside the project borrows the project's binaries", async () => {
  const tree = ".claude/worktrees/w";
  const machine = withPrettier(stamping("done"), { [`${tree}/.git`]: "", [`${tree}/.prettierrc`]: "" });
  expect(await textAfter(machine, `${tree}/a.ts`)).toBe("done");
});

test.each([
  ["a dependency", "node_modules/x/a.ts", ""],
  ["an unresolved conflict", "a.md", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"],
  ["a file over the limit", "a.json", " ".repeat(5_000_001)],
])("leaves %s alone", async (_what, path, content) => {
  const machine = withPrettier(stamping("done"));
  const { message } = await edit(machine, path, content);
  expect(machine.read(path) === content).toBe(true);
  expect(message).toMatch(content.length > 5_000_000 ? /over 5 MB/ : /^$/);
});

test.each([
  ["clang-format", { ".clang-format": "" }, "a.m", "#import <a.h>\n", {}, "x = 1; % MATLAB\n"],
  ["rubocop", { ".rubocop.yml": "" }, "a.rb", "", { ".rubocop.yml": "inherit_from:\n  - https://a.invalid/b\n" }, ""],
])("%s is kept from what it must not do", async (name, files, path, fitting, changes, unfitting) => {
  const machine = projectWith({ ...files, [`../bin/${name}`]: stamping("done") });
  expect((await edit(machine, path, fitting)).context).toContain("reformatted");
  for (const [file, text] of Object.entries(changes)) machine.write(file, text);
  expect((await edit(machine, path, unfitting)).stdout).toBe("");
});

test("Dart is told to send no analytics", async () => {
  const machine = projectWith({ "pubspec.yaml": "", "../bin/dart": '#!/bin/sh\necho "$1"\n' });
  await edit(machine, "a.dart", "");
  expect(machine.read("a.dart")).toBe("--suppress-analytics\n");
});

describe("config", () => {
  const USER = "../home/.claude/baton.json";
  const rows = (formatters) => ({ format: { formatters } });
  const sql = rows({ sql: { command: ["tools/fmt"], extensions: ["*.SQL"] } });

  test("adds a row, for the project's files only", async () => {
    const machine = projectWith({
      [USER]: sql,
      "tools/fmt": stampingFile("done"),
      "../tools/fmt": stampingFile("done"),
    });
    expect(await textAfter(machine, "db/a.sql")).toBe("done");
    expect(await textAfter(machine, "../a.sql")).toBe("");
  });

  test("a row may ask for evidence and print its result, and the file keeps its mode", async () => {
    const row = { command: ["tr", "a-z", "A-Z"], extensions: ["txt"], evidence: ["etc/loud"], stdin: true };
    const machine = projectWith({ [USER]: rows({ loud: row }), "yes/etc/loud": "" });
    await Promise.all(["yes/a.txt", "no/a.txt"].map((path) => edit(machine, path, "#!a")));
    expect([machine.read("yes/a.txt"), machine.read("no/a.txt")]).toEqual(["#!A", "#!a"]);
    expect(statSync(join(machine.project, "yes/a.txt")).mode & 0o100).toBe(0o100);
  });

  test("a row that prints nothing empties no file", async () => {
    const machine = projectWith({ [USER]: rows({ mute: { command: ["true"], extensions: [".txt"], stdin: true } }) });
    await edit(machine, "a.txt", "kept");
    expect(machine.read("a.txt")).toBe("kept");
  });

  test("overrides part of a row, and keeps the rest", async () => {
    const command = ["sh", "-c", 'echo mine > "${0#--to=}"; echo "1 file"', "--to={file}"];
    const machine = projectWith({ [USER]: rows({ Rustfmt: { command } }), "crate/Cargo.toml": "" });
    expect(await textAfter(machine, "crate/a.rs")).toBe("mine");
    expect(await textAfter(machine, "a.rs")).toBe("");
  });

  test("a project's row waits for trust, but it may turn a formatter off", async () => {
    const config = rows({ ...sql.format.formatters, prettier: false });
    const machine = withPrettier(stamping("done"), { ".claude/baton.json": config, "tools/fmt": stampingFile("done") });
    expect([await textAfter(machine, "a.sql"), await textAfter(machine, "a.ts")]).toEqual(["", ""]);
    await machine.install("project");
    expect([await textAfter(machine, "a.sql"), await textAfter(machine, "a.ts")]).toEqual(["done", ""]);
  });

  test.each([
    [{ pretier: false }, 'Did you mean "prettier"?'],
    [{ sql: { command: ["x"] } }, 'needs "command" and "extensions"'],
    [{ sql: { command: "x -w" } }, '"format.formatters" must be'],
  ])("%j is explained, and the other rows still work", async (formatters, advice) => {
    const { context, message } = await edit(withPrettier(stamping("x"), { [USER]: rows(formatters) }), "a.ts", "");
    expect(message).toContain(advice);
    expect(context).toContain("reformatted");
  });

  test("the feature can be turned off", async () => {
    const machine = withPrettier(stamping("done"));
    expect(await textAfter(machine, "a.ts", { env: { BATON_DISABLE: "format" } })).toBe("");
    machine.write(".claude/baton.json", { features: { format: false } });
    expect(await textAfter(machine, "a.ts")).toBe("");
  });
});

test("a worktree that the client was started in borrows the binaries of the checkout around it", async () => {
  const machine = projectWith({ ".prettierrc": "{}", ".gitignore": "node_modules\n" });
  machine.commit("Start");
  machine.write("node_modules/.bin/prettier", stamping("// outer"));
  const tree = join(machine.project, ".claude/worktrees/w");
  machine.git("worktree", "add", "-q", tree);
  await edit(machine, join(tree, "a.ts"), "a();\n", { cwd: tree, env: { CLAUDE_PROJECT_DIR: tree } });
  expect(machine.read(join(tree, "a.ts"))).toBe("a();\n// outer\n");
});
