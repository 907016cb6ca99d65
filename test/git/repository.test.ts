import { join } from "node:path";
import { expect, test } from "vitest";
import { askForHead, headOf } from "../../lib/git/head.ts";
import { findRepository } from "../../lib/git/repository.ts";
import { git, uncommittedChanges } from "../../lib/git/run.ts";
import { freshMachine } from "../support/fresh.ts";

test("HEAD is read as git itself reports it", async () => {
  const machine = freshMachine();
  const states = [
    ["status"],
    ["switch", "-qc", "feature/ü"],
    ["pack-refs", "--all"],
    ["switch", "-q", "--detach"],
    ["switch", "-q", "--orphan", "new"],
  ];
  const heads = [];
  for (const command of states) {
    machine.git(...command);
    heads.push(await headOf(machine.project));
    expect(heads.at(-1)).toEqual(await askForHead(machine.project));
  }
  expect(heads.map(({ branch, commit }) => [branch, commit?.length])).toEqual([
    ["main", 40],
    ["feature/ü", 40],
    ["feature/ü", 40],
    [undefined, 40],
    ["new", undefined],
  ]);
});

test("a worktree belongs to its main checkout, from any subfolder", async () => {
  const machine = freshMachine();
  const second = join(machine.root, "second one");
  machine.git("worktree", "add", "-qb", "second", second);
  machine.write(join(second, '-a b/"c".ts'), "");
  expect(findRepository(join(second, "-a b"))).toMatchObject({ worktree: second, project: machine.project });
  expect(await uncommittedChanges(second, ["-uall"])).toEqual([{ status: "??", path: '-a b/"c".ts' }]);
  expect(findRepository(machine.home)).toBeUndefined();
});

test("a branch keeps its name beside a tag of that name, and one that points to another has its commit", async () => {
  const machine = freshMachine();
  const head = await headOf(machine.project);
  machine.git("tag", "main");
  expect(await askForHead(machine.project)).toEqual(head);
  machine.git("symbolic-ref", "refs/heads/master", "refs/heads/main");
  machine.git("symbolic-ref", "HEAD", "refs/heads/master");
  expect(await headOf(machine.project)).toEqual(head);
});

test("the file monitor is turned off with a value that no version of git takes for a program", async () => {
  const machine = freshMachine();
  machine.git("config", "core.fsmonitor", "monitor");
  expect(await git(machine.project, ["config", "core.fsmonitor"])).toBe("\n");
});
