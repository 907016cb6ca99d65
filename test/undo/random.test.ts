// Random trees and random destruction. UNDO_TREES sets how many; the seed is fixed.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { gitState, listed, shell, Terminal, treeOf, undo } from "./rig.ts";

const TREES = Number(process.env.UNDO_TREES ?? 12);

// Few names, so that steps collide with what is there.
const name = fc.constantFrom("a", "b.txt", "c d", "é\n", "-x", "private.key", "data");
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
const content = fc.oneof(fc.string(), fc.uint8Array({ maxLength: 3000, size: "max" }), fc.constant("same"));
const mode = fc.constantFrom(0o644, 0o644, 0o755, 0o600, 0o640, 0o700);
const node = fc.oneof(
  { weight: 6, arbitrary: fc.record({ path, content, mode }) },
  { weight: 1, arbitrary: fc.record({ path, link: name }) },
);
const nodes = fc.array(node, { minLength: 3, maxLength: 12 });

const GIT_STEPS = [
  "git reset -q --hard",
  "git clean -qfdx",
  "git checkout -q .",
  "git stash -qu; git stash drop -q",
  "rm -rf .git",
];
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom("delete", "truncate", "append", "chmod"), at: fc.nat() }),
  fc.record({ kind: fc.constantFrom("move", "copy"), at: fc.nat(), to: path }),
  fc.record({ kind: fc.constant("put"), node }),
  fc.record({ kind: fc.constant("git"), script: fc.constantFrom(...GIT_STEPS) }),
);

/** Clears the way to a path. No link is ever followed, so nothing leaves the project. */
function makeRoom(root, target) {
  for (let folder = root, names = dirname(target).split("/"); names.length > 0; ) {
    folder = join(folder, names.shift());
    if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    fs.rmSync(folder, { force: true });
    fs.mkdirSync(folder);
  }
  fs.rmSync(join(root, target), { recursive: true, force: true });
  return join(root, target);
}

function put(root, { path: target, content: data, mode: bits, link }) {
  if (link) fs.symlinkSync(link, makeRoom(root, target));
  else fs.writeFileSync(makeRoom(root, target), data, { mode: bits });
}

function take(machine, { kind, at, to, node: made, script }) {
  const root = machine.project;
  if (kind === "git") return shell(machine, `test ! -d .git || { set +e; ${script}; true; }`);
  if (kind === "put") return put(root, made);
  const entries = Object.entries(treeOf(root));
  const [target, what = ""] = entries[at % entries.length] ?? [];
  if (!target) return;
  const file = join(root, target);
  const overlaps = to && (`${to}/`.startsWith(`${target}/`) || target.startsWith(`${to}/`));
  if (kind === "delete") fs.rmSync(file, { recursive: true });
  if (kind === "move" && !overlaps) fs.renameSync(file, makeRoom(root, to));
  if (!what.startsWith("file")) return;
  if (kind === "copy" && !overlaps) fs.copyFileSync(file, makeRoom(root, to));
  if (kind === "truncate") fs.truncateSync(file);
  if (kind === "append") fs.appendFileSync(file, "more");
  if (kind === "chmod") fs.chmodSync(file, fs.statSync(file).mode ^ (at % 2 ? 0o100 : 0o004));
}

const story = fc.record({
  runtime: fc.constantFrom(...COPY_RUNTIMES),
  hasGit: fc.constantFrom(true, true, true, false),
  committed: nodes,
  staged: nodes,
  loose: nodes,
  steps: fc.array(step, { minLength: 1, maxLength: 6 }),
});

test("any destruction of any tree is undone exactly", { timeout: TREES * 30_000 }, async () => {
  let changedTrees = 0;
  const property = fc.asyncProperty(story, async ({ runtime, hasGit, committed, staged, loose, steps }) => {
    const machine = freshMachine({ runtime, git: hasGit });
    machine.write(join(machine.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.invalid\n");
    machine.write(".gitignore", "*.key\ndata/\n");
    for (const [batch, script] of [
      [committed, "git add -Af; git commit -qm One"],
      [staged, "git add -A"],
      [loose, ""],
    ]) {
      for (const each of batch) put(machine.project, each);
      if (hasGit) shell(machine, script);
    }
    const state = () => [treeOf(machine.project), hasGit && gitState(machine)];
    const before = state();

    const { end, message } = await new Terminal(machine).begin("./job");
    expect(message).toBe("");
    for (const each of steps) take(machine, each);
    expect((await end()).message).toMatch(/^(?:Baton: `.\/job` .*)?$/);
    const [command] = await listed(machine);
    const shown = command && (await undo(machine, command.id, "--yes"));
    if (command) changedTrees++;
    const [tree, ...rest] = state();
    // Git does not see a new folder that has no file in it, so one may stay.
    const isLeftOver = ([path, what]) => hasGit && what.startsWith("folder") && !(path in before[0]);
    expect([Object.fromEntries(Object.entries(tree).filter((entry) => !isLeftOver(entry))), ...rest], shown).toEqual(
      before,
    );
  });
  await fc.assert(property, { seed: 15, numRuns: TREES, endOnFailure: true });
  expect(changedTrees).toBeGreaterThan(TREES / 2);
});
