import { join } from "node:path";
import { expect, test } from "vitest";
import { findRepository, headOf } from "../../lib/git/repository.ts";
import { askForHead, uncommittedChanges } from "../../lib/git/run.ts";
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
