import { existsSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gitState, listed, scene, shell, treeOf, undo } from "./rig.ts";

test.each([
  "git reset -q --hard; git clean -qfdx",
  "git reset -q --hard HEAD~1",
  "git branch -qD spike; git stash clear; git reset -q --hard; git reflog expire --expire=now --all; git gc -q --prune=now",
  "rm -rf .git",
  "rm -rf .git/objects",
  "rm -rf .git; git init -q -b other; git add -A; git commit -qm Fresh",
  "rm -rf ./* ./.[a-z]*",
])("files, branches, stashes and the index come back after: %s", async (script) => {
  const { machine, claude, tree } = scene();
  const before = [tree(), gitState(machine)];
  expect(await claude.script(script)).toContain("baton undo");
  await undo(machine, "--yes");
  expect([tree(), gitState(machine)]).toEqual(before);
});

test("a project that someone else deleted comes back as last seen, packed or not", async () => {
  const { machine, claude, tree } = scene();
  await claude.script("git gc -q; git commit -qm Unpushed");
  const before = [tree(), gitState(machine)];
  rmSync(machine.project, { recursive: true });
  expect(await undo(machine, "--project", "../project")).toContain(".git, with its commits");
  await undo(machine, "--project", "../project", "--yes");
  expect([tree(), gitState(machine)]).toEqual(before);
  expect((await machine.baton(["undo", "--project", "/no/such"])).stderr).toContain("no snapshot of /no/such");
});

test("with the state on another file system, history is copied", async () => {
  const { machine, claude, tree } = scene();
  const elsewhere = ["/dev/shm", "/var/tmp"].find(
    (path) => existsSync(path) && statSync(path).dev !== statSync(tmpdir()).dev,
  );
  machine.env.XDG_STATE_HOME = shell(machine, `mktemp -d ${elsewhere ?? tmpdir()}/baton-XXXXXX`).trim();
  onTestFinished(() => rmSync(machine.env.XDG_STATE_HOME, { recursive: true }));
  const before = [tree(), gitState(machine)];
  await claude.script('rm -rf "$PWD"');
  await undo(machine, "--project", machine.project, "--yes");
  expect([tree(), gitState(machine)]).toEqual(before);
});

test("nested repositories, submodules and worktrees come back, with the work in them", async () => {
  const { machine, claude, tree } = scene();
  shell(
    machine,
    `for name in ../library tools; do git init -q $name; echo $name > $name/main.c; git -C $name add -A; git -C $name commit -qm First; done
     git submodule -q add ../library library; git worktree add -q .claude/worktrees/fix spike
     for name in library tools .claude/worktrees/fix; do echo "draft in $name" > $name/draft.txt; done
     git -C library commit -q --allow-empty -m Unpushed`,
  );
  const folders = ["", "library", "tools", ".claude/worktrees/fix"].map((name) => join(machine.project, name));
  const state = () => [tree(), ...folders.map((folder) => gitState(machine, folder))];
  const before = state();
  const told = await claude.script("rm -rf tools library; git worktree remove --force .claude/worktrees/fix");
  for (const name of ["tools/.git", "tools/draft.txt", "library/draft.txt", "fix/draft.txt"])
    expect(told).toContain(name);
  await undo(machine, "--yes");
  expect(state()).toEqual(before);

  await claude.script('rm -rf "$PWD"');
  await undo(machine, "--project", machine.project, "--yes");
  expect(state()).toEqual(before);
});

test("a worktree beside the project is covered when a command runs in it or names it", async () => {
  const { machine, claude } = scene();
  const beside = join(machine.root, "beside");
  shell(machine, "git worktree add -q ../beside spike; echo 'half a feature' > ../beside/draft.txt");
  const before = [treeOf(beside), gitState(machine, beside)];
  for (const command of [
    "cd ../beside && git clean -qf",
    "rm -rf ../beside",
    "git worktree remove --force ../beside",
  ]) {
    expect(await claude.run(command)).toContain("deleted ../beside/draft.txt");
    await undo(machine, "--yes");
    expect([treeOf(beside), gitState(machine, beside)]).toEqual(before);
  }
});

test("a commit or a switch on the same line as a loss stays", async () => {
  const { machine, claude } = scene();
  await claude.script("git commit -qam Work; git checkout -qb next; rm NOTES.md");
  await undo(machine, "--yes");
  expect(shell(machine, "git status -sb; git log -1 --format=%s main")).toBe("## next\n?? NOTES.md\nWork\n");
});

test("a repository that has replaced the lost one and been used is kept", async () => {
  const { machine, claude } = scene();
  await claude.script("rm -rf .git; git init -q -b main");
  shell(machine, "git add -A; git commit -qm 'New start'");
  expect(await undo(machine, "--yes")).toContain(".git has been used since");
  expect(shell(machine, "git log --format=%s main; git log -1 --format=%s spike")).toBe("New start\nShop\n");
});

test("a dropped stash is listed and comes back by its id", async () => {
  const { machine, claude } = scene();
  const before = gitState(machine);
  await claude.run("git stash drop -q");
  await undo(machine, (await listed(machine))[0].id, "--yes");
  expect(gitState(machine)).toEqual(before);
});

test("commits that a reset drops are told of, unless something else holds them", async () => {
  const { machine, claude, tree } = scene();
  shell(machine, "git commit -qam Work; git branch backup");
  expect(await claude.run("git reset -q --hard HEAD~")).toBe("");
  shell(machine, "git merge -q backup; git branch -qd backup");
  const before = [tree(), gitState(machine)];
  expect(await claude.run("git reset -q --hard HEAD~")).toContain("dropped 1 unpushed commit. ");
  await undo(machine, "--yes");
  expect([tree(), gitState(machine)]).toEqual(before);
});

test.each(["merge", "rebase", "cherry-pick"])("a %s comes back as it stood, and goes with its files", async (verb) => {
  const { machine, claude, tree } = scene();
  shell(
    machine,
    `git commit -qam Work; git checkout -q spike; echo theirs > src/a.js; echo new > src/c.js
     git add src; git commit -qm Theirs; git checkout -q main`,
  );
  const state = () => [tree(), gitState(machine), shell(machine, "git status")];
  const clean = state();
  await claude.run(`git ${verb} spike || true`);
  await undo(machine, (await listed(machine))[0].id, "--yes");
  expect(state()).toEqual(clean);

  shell(machine, `git ${verb} spike || true; echo 'settled by hand' > src/a.js; git add src/a.js`);
  const underWay = state();
  expect(await claude.run(`git ${verb} --abort`)).toContain("uncommitted work in src/a.js");
  expect(await undo(machine, "--yes")).toContain(`the ${verb} that was under way`);
  expect(state()).toEqual(underWay);
  shell(machine, `GIT_EDITOR=true git ${verb} --continue`);
});

test("a file that was to be added, a remote and a submodule come back as git knew them", async () => {
  const { machine, claude, tree } = scene();
  shell(
    machine,
    `git init -q ../library; echo code > ../library/main.c; git -C ../library add -A; git -C ../library commit -qm First
     git submodule -q add ../library library; git commit -qm Library; git remote add origin ../nowhere; git add -N NOTES.md`,
  );
  const state = () => [
    tree(),
    gitState(machine),
    shell(machine, "git submodule; git config -l; git -C library config -l"),
  ];
  const before = state();
  await claude.script("git reset -q --hard; git remote remove origin; git submodule -q deinit -f library");
  await undo(machine, "--yes");
  expect(state()).toEqual(before);
});

test.each(["rm -r .git/objects/*", "find .git/objects -type f -delete"])(
  "history alone comes back after: %s",
  async (script) => {
    const { machine, claude } = scene();
    const before = gitState(machine);
    // Only a git folder that has been at rest is trusted to be unchanged.
    await Bun.sleep(100);
    expect(await claude.script(script)).toContain("deleted .git");
    await undo(machine, "--yes");
    expect(gitState(machine)).toEqual(before);
  },
);
