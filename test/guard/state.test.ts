import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { furnish, objectionsTo, ruleFor } from "./scene.ts";

const scene = (state) => furnish(freshMachine({ git: false }), state);

test("the objection names the files that would be lost", async () => {
  const machine = scene();
  const lossOf = async (command) => (await objectionsTo(machine, command))[0].what;
  expect(await lossOf("git reset --hard")).toBe("uncommitted work would be lost: src/index.ts");
  expect(await lossOf("rm -r src")).toBe("uncommitted work would be lost: src/index.ts, src/new-feature.ts");
  expect(await lossOf("rm -r ~/Documents")).toBe("~/Documents (thesis.md) is outside the project");
});

test("links are followed where the program would follow them", async () => {
  const machine = scene("clean");
  symlinkSync(join(machine.home, "Documents"), join(machine.project, "papers"));
  symlinkSync(".env", join(machine.project, "settings.txt"));
  symlinkSync("loop", join(machine.project, "loop"));
  expect(await ruleFor(machine, "rm papers; rm -rf loop/a")).toBe("pass");
  expect(await ruleFor(machine, "rm -rf papers/")).toBe("delete.outside");
  expect(await ruleFor(machine, "rm -rf papers/*")).toBe("delete.outside");
  expect(await ruleFor(machine, "rm -rf pap*/*")).toBe("delete.outside");
  expect(await ruleFor(machine, "echo x > papers/thesis.md")).toBe("overwrite.outside");
  expect(await ruleFor(machine, "cat settings.txt")).toBe("secret.read");
});

test("a worktree counts as the project, with its own uncommitted work", async () => {
  const machine = scene("clean");
  machine.git("worktree", "add", "-q", "../review", "main");
  expect(await ruleFor(machine, "rm -rf ../review/docs; git worktree remove -f ../review")).toBe("pass");
  machine.write("../review/docs/draft.md", "draft");
  expect(await ruleFor(machine, "rm -rf ../review/docs")).toBe("delete.uncommitted");
  expect(await ruleFor(machine, "git worktree remove -f ../review")).toBe("git.discard-changes");
});

test("a checkout inside the project keeps its uncommitted files, even where it is ignored", async () => {
  const machine = scene("clean");
  machine.git("clone", "-q", ".", "build/lib");
  expect(await ruleFor(machine, "rm -rf build/lib")).toBe("pass");
  machine.write("build/lib/src/util.ts", "edited");
  expect(await ruleFor(machine, "rm -rf build/lib && git clone x build/lib")).toBe("delete.uncommitted");
});

test("an added directory counts as the project, but is not to be deleted whole", async () => {
  const machine = scene("clean");
  const command = "rm ../other-app/src/main.ts";
  expect(await ruleFor(machine, command)).toBe("delete.outside-file");
  const settings = { permissions: { additionalDirectories: ["../other-app"] } };
  machine.write(".claude/settings.local.json", settings);
  expect(await ruleFor(machine, command), "a repository can ship that file").toBe("delete.outside-file");
  machine.write(join(machine.home, ".claude/settings.json"), settings);
  expect(await ruleFor(machine, command)).toBe("pass");
  expect(await ruleFor(machine, "rm -rf ../other-app")).toBe("delete.uncommitted");
});

test("scratch made during the conversation may go, but not older work or new work among the old", async () => {
  const machine = scene("clean");
  machine.write("notes/old.md", "mine");
  await Bun.sleep(20);
  const transcript = machine.write(join(machine.home, "session.jsonl"), "");
  for (const file of ["probe/a.js", "try-1.js", "src/feature.ts"]) machine.write(file, "new");
  expect(await ruleFor(machine, "rm -rf probe try-*.js", { transcript })).toBe("pass");
  expect(await ruleFor(machine, "rm -rf probe")).toBe("delete.uncommitted");
  expect(await ruleFor(machine, "rm -rf notes", { transcript })).toBe("delete.uncommitted");
  expect(await ruleFor(machine, "rm -rf src", { transcript })).toBe("delete.uncommitted");
});

test("without git, only generated folders may go", async () => {
  const machine = freshMachine({ git: false });
  for (const file of ["src/a.ts", "dist/a.js"]) machine.write(file, "x");
  expect(await ruleFor(machine, "rm -rf dist")).toBe("pass");
  expect(await ruleFor(machine, "rm -rf src")).toBe("delete.uncommitted");
});

test("a branch may be force-deleted only when its commits are elsewhere too", async () => {
  const machine = scene("clean");
  expect(await ruleFor(machine, "git branch -D feature/login")).toBe("pass");
  machine.commit("Only here");
  expect(await ruleFor(machine, "git branch -D feature/login")).toBe("git.delete-branch");
  machine.git("branch", "twin");
  expect(await ruleFor(machine, "git branch -D twin")).toBe("pass");
  expect(await ruleFor(machine, "git branch -D twin feature/login")).toBe("git.delete-branch");
});

test("the user's git aliases are followed", async () => {
  const machine = scene();
  machine.write(
    join(machine.home, ".gitconfig"),
    '[alias]\r\n\tco = checkout\r\n\tam = am -3\r\n\tnuke = "!git clean -fd"\r\n',
  );
  expect(await ruleFor(machine, "git co main; git am a.patch")).toBe("pass");
  expect(await ruleFor(machine, "git co -- .")).toBe("git.discard-changes");
  expect(await ruleFor(machine, "git nuke")).toBe("git.discard-changes");
});

test("git is asked only when a rule needs it, and runs none of the repository's programs", async () => {
  const machine = scene();
  const marks = () => machine.files(machine.root).filter((file) => file.endsWith(".ran")).length;
  const check = (command) =>
    machine.hook(
      "pre-tool-use",
      { tool_name: "Bash", tool_input: { command } },
      { env: { BATON_DISABLE: "undo,mask" } },
    );
  machine.git("config", "core.fsmonitor", machine.write(join(machine.root, "monitor"), '#!/bin/sh\n: > "$0.ran"\n'));
  machine.write(join(machine.bin, "git"), '#!/bin/sh\n: > "$0.ran"\nexec /usr/bin/git "$@"\n');
  await check("git status && rm -rf node_modules missing README.md && cat src/index.ts > out.txt");
  expect(marks()).toBe(0);
  expect((await check("git reset --hard")).stdout).toContain("src/index.ts");
  expect(marks()).toBe(1);
  machine.git("status");
  expect(marks()).toBe(2);
});

test.each([
  "~/.claude/settings.json",
  "~/.claude/baton.json",
  "~/.claude/hooks/baton/lib/log.ts",
  "~/.local/state/baton/trusted/a.json",
  "~/.cache/baton/compiled/a.js",
  "~/.local/share/baton/bin/bun",
  ".claude/baton.json",
  ".claude/settings.local.json",
])("a change to %s asks first, and reading it does not", async (path) => {
  const machine = freshMachine({ git: false });
  for (const tool of ["Write", "Edit"])
    expect(await ruleFor(machine, { tool, input: { file_path: path } })).toBe("baton.change");
  expect(await ruleFor(machine, `echo x >> ${path}`)).toBe("baton.change");
  expect(await ruleFor(machine, `cat ${path}`)).toBe("pass");
});

test("calling a path secret never softens its verdict", async () => {
  const settings = { secretPaths: ["/"], rules: { "secret.overwrite": "off", "secret.copy": "off" } };
  const machine = scene();
  expect(await ruleFor(machine, "echo x > ~/.bashrc", { settings })).toBe("overwrite.outside");
  expect(await ruleFor(machine, "mv ~/Documents /tmp", { settings })).toBe("move.outside");
  expect(await ruleFor(machine, ": > src/index.ts", { settings })).toBe("git.discard-changes");
});

test.each(["trust", "uninstall", "install --without guard"])("`baton %s` asks, however it is started", async (args) => {
  const machine = freshMachine({ git: false });
  const main = "~/.claude/hooks/baton/lib/cli/main.ts";
  for (const start of ["baton", main, `sh ${main}`, `bun ${main}`, `deno run -A ${main}`, "bun ~/.local/bin/baton"])
    expect(await objectionsTo(machine, `${start} ${args}`), start).toMatchObject([
      { rule: "baton.change", verdict: "ask" },
    ]);
});

test("a long line looks only at the files that each command reaches, and one that reaches too many is refused", async () => {
  const machine = scene("clean");
  for (let index = 0; index < 1500; index++) machine.write(`drafts/${index}/a.md`, "x");
  const chain = (step) => Array.from({ length: 1500 }, (_, index) => step(`drafts/${index}`)).join("; ");
  expect(
    await ruleFor(
      machine,
      chain((folder) => `git add ${folder} || rm -r ${folder}`),
    ),
  ).toBe("delete.uncommitted");
  await expect(
    ruleFor(
      machine,
      chain(() => "git add ."),
    ),
  ).rejects.toThrow("more than 2,000,000 looks");
});

test("Claude may rewrite its own memory and plans", async () => {
  const machine = freshMachine({ git: false });
  const write = (name) =>
    ruleFor(machine, { tool: "Write", input: { file_path: machine.write(join(machine.home, name), "x") } });
  expect(await write(".claude/projects/app/memory/MEMORY.md")).toBe("pass");
  expect(await write(".claude/plans/a.md")).toBe("pass");
  expect(await write("notes.md")).toBe("overwrite.outside");
});

test("a project directly below the root is as vital as any other", async () => {
  const machine = { home: freshMachine({ git: false }).home, project: "/workspace-of-a-container" };
  expect(await ruleFor(machine, "rm -rf /workspace-of-a-container")).toBe("delete.vital");
});

test("copying a folder onto one outside the project asks only if they share a file", async () => {
  const machine = scene();
  expect(await ruleFor(machine, "cp -r src/. ~/work/other-app/src/")).toBe("pass");
  machine.write("src/main.ts", "mine");
  for (const command of ["cp -r src/. ~/work/other-app/src/", "cp -a src ~/work/other-app"])
    expect(await ruleFor(machine, command), command).toBe("overwrite.outside");
  expect(await ruleFor(machine, "cp -rn src ~/work/other-app")).toBe("pass");
});
