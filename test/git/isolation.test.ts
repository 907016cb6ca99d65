import { existsSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { uncommittedChanges } from "../../lib/git/run.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";

const DRIVERS = [
  { name: "crypt", key: "clean" },
  { name: "Odd.Name=1", key: "clean" },
  { name: "lfs", key: "process" },
  { name: "included", key: "clean", file: ".git/more" },
  { name: "inner", key: "clean", folder: "sub" },
];

test.each(DRIVERS)("git runs no filter: $name", async ({ name, key, file, folder = "." }) => {
  const machine = freshMachine();
  const mark = join(machine.root, "ran");
  const inFolder = (...args) => machine.git("-C", folder, ...args);
  machine.write(join(folder, ".gitattributes"), `*.txt filter=${name}\n`);
  const edited = machine.write(join(folder, "a.txt"), "one");
  inFolder("init", "-q");
  inFolder("add", ".");
  inFolder("commit", "-qm", "Add a file");
  if (folder !== ".") machine.git("submodule", "add", "-q", "./sub", "sub");
  inFolder("config", "include.path", "more");
  inFolder("config", ...(file ? ["-f", file] : []), `filter.${name}.${key}`, `touch '${mark}'; exit 1`);
  machine.write(edited, "two");
  utimesSync(edited, 1000, 1000);
  await machine.run(["git", "--no-optional-locks", "status"]);
  expect(existsSync(mark)).toBe(true);

  rmSync(mark);
  inFolder("config", `filter.${name}.required`, "true");
  const changes = await uncommittedChanges(machine.project);
  expect(changes.map(({ path }) => path)).toContain(folder === "." ? "a.txt" : folder);
  expect(existsSync(mark)).toBe(false);
});

test.each(RUNTIMES)("on %s, an inherited GIT_DIR or GIT_INDEX_FILE does not hide uncommitted work", async (runtime) => {
  const machine = freshMachine({ runtime });
  machine.write("kept.txt", "one");
  machine.git("add", ".");
  machine.git("commit", "-qm", "Add a file");
  const env = { GIT_DIR: join(machine.root, "elsewhere"), GIT_INDEX_FILE: join(machine.root, "index") };
  const verdict = async () => (await machine.baton(["explain", "git reset --hard"], { env })).stdout;
  expect(await verdict()).not.toContain("git.discard-changes");
  machine.write("kept.txt", "edited");
  expect(await verdict()).toContain("kept.txt");
});
