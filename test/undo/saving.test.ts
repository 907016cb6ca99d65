import { existsSync, lstatSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { configure, listed, scene, shell, Terminal, treeOf, undo } from "./rig.ts";

const stored = (machine) => machine.files(join(machine.state, "undo/content")).map((file) => machine.read(file));

test("saving writes nothing to the project, and runs none of its hooks or filters", async () => {
  const { machine, claude } = scene();
  const witness = join(machine.root, "ran");
  const program = machine.write(join(machine.root, "note.sh"), `#!/bin/sh\ntouch ${witness}; cat\n`);
  shell(
    machine,
    `echo '* filter=note' > .gitattributes; git config filter.note.clean ${program}; git config core.fsmonitor ${program}
     cp ${program} .git/hooks/post-index-change; sed -i s/Shop/Ship/ README.md`,
  );
  const everything = () => shell(machine, "find . -printf '%p %T@ %s %m\\n' | sort");
  const before = everything();
  await (await claude.begin("make")).end();
  expect([everything(), existsSync(witness)]).toEqual([before, false]);
  shell(machine, "git status </dev/null");
  expect(existsSync(witness)).toBe(true);
});

test("the store is private, holds content once, and leaves out dependencies and build output", async () => {
  const { machine, claude } = scene();
  await claude.run("git status --short | grep -c js");
  expect(existsSync(join(machine.state, "undo"))).toBe(false);

  await claude.run("cp NOTES.md COPY.md");
  await claude.run("mv COPY.md OTHER.md");
  const holding = (word) => stored(machine).filter((text) => text.startsWith(word)).length;
  expect(["Call the supplier", "PAYMENT_MODE", "dependency", "bundle"].map(holding)).toEqual([1, 1, 0, 0]);
  // Git's objects are links, whose modes are the repository's.
  expect(shell(machine, "find . -links 1 -perm /077 -o -type d -perm /077", machine.state)).toBe("");
});

test.each(RUNTIMES)("on %s, an edit that keeps a file's size and time is seen", async (runtime) => {
  const { machine, claude } = scene({ runtime });
  for (const content of ["first", "again"]) {
    utimesSync(machine.write("NOTES.md", content), 1e9, 1e9);
    await claude.run("make --version");
  }
  await claude.script("rm NOTES.md");
  await undo(machine, "--yes");
  expect(machine.read("NOTES.md")).toBe("again");
});

test("edits that git is told not to look at are saved", async () => {
  const { machine, claude, tree } = scene();
  shell(machine, "git update-index --assume-unchanged README.md; git update-index --skip-worktree bin/start");
  shell(machine, "echo 'my own setting' | tee -a README.md bin/start; mkfifo data/pipe");
  const before = tree();
  expect(await claude.script("rm README.md bin/start")).toContain("deleted README.md, bin/start");
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});

test("what is too large to save is named, and is never replaced", async () => {
  const { machine, claude } = scene();
  configure(machine, { maxFileMb: 1 });
  for (const name of ["film.mov", "data/model.bin"]) machine.write(name, name.repeat(200_000));
  expect(await claude.script("rm film.mov .env; mv data/model.bin NOTES.md")).toContain(
    "No copy was saved of film.mov.",
  );
  const shown = await undo(machine, "--yes");
  expect(shown).toContain("film.mov is 2 MB, over undo.maxFileMb, and has no saved copy");
  expect(shown).toContain("NOTES.md is too large");
  expect([machine.read(".env"), machine.read("NOTES.md").length]).toEqual(["PAYMENT_MODE=sandbox\n", 2_800_000]);
});

test("a folder of too many files is told of once, and the rest is saved", async () => {
  const { machine, claude } = scene();
  shell(machine, "mkdir data/images; cd data/images; seq 4998 | xargs touch");
  expect(await claude.run("make --version")).toContain("data/images holds more files than are saved");
  const told = await claude.script("rm -r data");
  expect(told).toMatch(/^Baton: `.* deleted data\/images, data\/raw\/sales.csv\. No copy was saved of data\/images\./);
  await undo(machine, "--yes");
  expect(readdirSync(join(machine.project, "data"))).toEqual(["raw"]);

  await claude.script("mkdir -p cache.db/many; cd cache.db/many; seq 5001 | xargs touch; rm ../../NOTES.md");
  expect(await undo(machine, "--yes")).toMatch(/cache.db is new, and stays.*Undone, except for cache.db\./s);
});

test("a folder of too many files is also told of when a command has made it", async () => {
  const { claude } = scene();
  expect(await claude.script("mkdir data/images; cd data/images; seq 4998 | xargs touch")).toBe("");
  expect(await claude.run("make --version")).toContain("data/images holds more files than are saved");
});

test("the store keeps to its size: the oldest go first, and a loss goes last", async () => {
  const { machine, claude } = scene();
  configure(machine, { maxTotalMb: 2 });
  for (const name of ["NOTES.md", ".env"]) expect(await claude.script(`rm ${name}`)).toContain(`deleted ${name}`);
  const writer = machine.write("../write.sh", "head -c 300000 /dev/urandom > dev.db");
  for (let round = 0; round < 10; round++) await claude.run(`sh ${writer} # round ${round}`);
  const sizes = machine.files(join(machine.state, "undo")).map((file) => lstatSync(file).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_000_000);
  const commands = (await listed(machine)).map(({ command }) => /round (\d)/.exec(command)?.[1] ?? "loss");
  expect(commands.join(" ")).toMatch(/^9 8 (7 )?(6 )?(5 )?loss loss$/);
  await undo(machine, "NOTES.md", "--yes");
  expect(machine.read("NOTES.md")).toContain("supplier");
});

test("old snapshots go, with their content", async () => {
  const { machine, claude } = scene();
  await claude.script("rm NOTES.md");
  const isStored = () => stored(machine).some((text) => text.includes("supplier"));
  expect(isStored()).toBe(true);
  const [record] = machine.files(join(machine.state, "undo/projects")).filter((path) => path.includes("/commands/"));
  machine.write(record, { ...JSON.parse(machine.read(record)), endedMs: Date.now() - 15 * 86_400_000 });
  await claude.hook("session-end", { reason: "other" });
  expect(isStored()).toBe(false);
  expect(await undo(machine)).toContain("No command has lost work");
  await claude.script("rm -rf .git .env");
  await undo(machine, "--yes");
  expect(shell(machine, "git log -1 --format=%s; cat .env")).toBe("Shop\nPAYMENT_MODE=sandbox\n");
});

test("in the home folder, only what a command names and the repository that it runs in are saved", async () => {
  const machine = freshMachine({ git: false });
  machine.project = machine.home;
  for (const path of [".ssh/id_test", "Documents/letter.txt", "Documents/other.txt", "code/app/draft.js"])
    machine.write(path, `text of ${path}`);
  shell(machine, "git init -q; git init -q code/app");
  const claude = new Terminal(machine);
  expect(await claude.run("make --version")).toContain("is saved only as far as a command names its files");
  const before = ["Documents", "code"].map((name) => treeOf(join(machine.home, name)));
  for (const command of ["rm -r Documents", "cd code/app && git clean -qf"]) {
    const [, id] = /^Baton: `.* deleted .*baton undo (\w+)/.exec(await claude.run(command));
    await undo(machine, id, "--yes");
  }
  expect(["Documents", "code"].map((name) => treeOf(join(machine.home, name)))).toEqual(before);
  expect(stored(machine).filter((text) => text.startsWith("text of"))).toHaveLength(3);
});

test("a snapshot that fails does not stop the command, and is told of once", async () => {
  const { machine } = scene();
  machine.write(join(machine.state, "undo"), "in the way");
  const claude = new Terminal(machine, { env: { BATON_DISABLE: "" } });
  const [first, second] = [await claude.begin("make"), await claude.begin("make")];
  expect(first.message).toContain("could not save your files");
  expect([first.answer.hookSpecificOutput, second.stdout]).toEqual([undefined, ""]);
});

test("where git hangs, one command waits for it and the next does not", async () => {
  const { machine, claude } = scene();
  const asked = join(machine.root, "asked");
  machine.write(
    join(machine.bin, "git"),
    `#!/bin/sh\ncase "$*" in *status*) echo >> ${asked}; exec sleep 30;; esac\nexec /usr/bin/git "$@"\n`,
  );
  expect(await claude.run("make --version")).toContain("took over 5 seconds");
  expect(await claude.run("rm NOTES.md")).toContain("deleted NOTES.md");
  expect(machine.read(asked)).toBe("\n");
});

// UNDO_COMMANDS sets how many commands are run.
test("commands with 20 files in play take under 20 kB each", { timeout: 900_000 }, async () => {
  const count = Number(process.env.UNDO_COMMANDS ?? 20);
  const { machine, claude } = scene();
  const source = (name) => `export const ${name} = "${"a line of code ".repeat(4)}";\n`.repeat(50);
  for (let index = 0; index < 500; index++) machine.write(`src/m${index % 20}/f${index}.js`, source(`f${index}`));
  shell(
    machine,
    "git add -A; git commit -qm Fill; git gc -q; for n in $(seq 0 19); do echo // >> src/m$n/f$n.js; done",
  );
  await claude.run("make --version");
  const kilobytes = () => Number.parseInt(shell(machine, `du -sk ${machine.state}/undo`), 10);
  const start = kilobytes();
  // Every command edits a file, and every tenth also stages it.
  for (let index = 0; index < count; index++) {
    const file = `src/m${index % 20}/f${index % 20}.js`;
    await claude.run(`echo '// step ${index}' >> ${file}${index % 10 === 9 ? ` && git add ${file}` : ""}`);
  }
  expect((kilobytes() - start) / count).toBeLessThan(20);
  if (process.env.UNDO_COMMANDS) console.log(`${count} commands: ${kilobytes()} kB`);
});

test("the guard asks before a loss of what is too large, before an undo, and before the store is read", async () => {
  const { machine } = scene();
  configure(machine, { maxFileMb: 1 });
  machine.write("data/model.bin", "weights ".repeat(200_000));
  const claude = new Terminal(machine, { env: { BATON_DISABLE: "" } });
  const objection = async (command) =>
    (await claude.begin(command)).answer.hookSpecificOutput?.permissionDecisionReason;
  for (const command of ["rm data/model.bin", "cp NOTES.md data/model.bin"]) {
    expect(await objection(command)).toContain("data/model.bin, which is 2 MB, over undo.maxFileMb");
  }
  for (const command of ["rm NOTES.md", "mv data/model.bin data/old.bin", "baton undo --list"]) {
    expect(await objection(command), command).toBeUndefined();
  }
  for (const command of [
    "baton undo --yes",
    `${machine.copy}/lib/cli/main.ts undo 4f1c09ab -y`,
    `grep -r PAYMENT ${machine.state}/undo`,
  ]) {
    expect(await objection(command), command).toContain("Baton (");
  }
});
