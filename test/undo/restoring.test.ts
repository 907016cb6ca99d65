import { spawnSync } from "node:child_process";
import { existsSync, linkSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES, RUNTIMES } from "../support/machine.ts";
import { gitState, listed, scene, shell, Terminal, treeOf, undo } from "./rig.ts";

test.each(RUNTIMES)("on %s, undo shows first, restores after a yes, and can itself be undone", async (runtime) => {
  const { machine, claude, tree } = scene({ runtime });
  const before = tree();
  const told = await claude.run("rm NOTES.md dev.db && sed -i '/todo/d' src/a.js");
  expect(told).toMatch(/^Baton: `rm NOTES.md.*` deleted NOTES.md, dev.db\. .*`baton undo \w{8}`/);
  const after = tree();

  const shown = await undo(machine);
  expect(shown).toMatch(/bring back {2}NOTES.md\n {2}bring back {2}dev.db\n {2}put back {4}src\/a.js\n/);
  expect(shown).toContain("Add --yes");
  expect(shown).not.toContain("supplier");
  expect(tree()).toEqual(after);

  const [, id] = /`baton undo (\w+)` takes this back/.exec(await undo(machine, "--yes"));
  expect(tree()).toEqual(before);
  expect(await undo(machine)).toContain("No command has lost work");
  await undo(machine, id, "--yes");
  expect(tree()).toEqual(after);
});

test("an id picks an edit of clean files, and a path narrows it", async () => {
  const { machine, claude, tree } = scene();
  const before = tree();
  expect(await claude.script("sed -i s/Shop/Store/ README.md; sed -i s/node/bun/ bin/start")).toBe("");
  await claude.run("touch later.txt && rm later.txt");
  const commands = await listed(machine);
  expect(commands).toMatchObject([
    { conversation: "session-1", changes: [{ path: "README.md", change: "changed" }, { path: "bin/start" }] },
  ]);
  expect(await undo(machine, "--list")).toMatch(
    /less than a minute ago +session- +bash.* changed README.md, bin\/start/,
  );

  await undo(machine, commands[0].id, "bin", "--yes");
  expect(tree()).toEqual({ ...before, "README.md": expect.not.stringContaining(before["README.md"]) });
  await undo(machine, "README.md", "--yes");
  expect(tree()).toEqual(before);
  expect((await machine.baton(["undo", "0badf00d"])).stderr).toContain("neither a command's id nor a path");
});

test("a file that has changed again is left alone and named, unless it is asked for", async () => {
  const { machine, claude, tree } = scene();
  const before = tree();
  await claude.script("git checkout -q src/a.js; rm NOTES.md");
  const [{ id }] = await listed(machine);
  machine.write("src/a.js", "written since\n");
  machine.write("src/later.js", "also since\n");
  expect(await undo(machine, "--yes")).toContain("src/a.js has changed again since");
  expect(await listed(machine)).toContainEqual(expect.objectContaining({ id, undone: false }));
  await undo(machine, id, "src", "--yes");
  expect([machine.read("src/a.js"), tree()["NOTES.md"]]).toEqual(["written since\n", before["NOTES.md"]]);

  const { undoId } = await undo(machine, id, "src/a.js", "--yes", "--json");
  expect(tree()).toEqual({ ...before, "src/later.js": expect.any(String) });
  await undo(machine, undoId, "--yes");
  expect(machine.read("src/a.js")).toBe("written since\n");
});

test.each(RUNTIMES)("on %s, modes, links and odd names come back exactly, committed or not", async (runtime) => {
  const { machine, claude, tree } = scene({ runtime });
  const names = [
    "-rf",
    "a b",
    "new\nline",
    'tab\t"q"',
    "ș😀",
    "__proto__",
    "*[x]",
    ":(top)x",
    "back\\slash",
    "\x1b[2J",
    "n".repeat(255),
  ];
  for (const folder of ["kept", "fresh"]) {
    for (const name of names) machine.write(`${folder}/${name}`, `${folder} ${name}`);
    shell(
      machine,
      `cd ${folder}; chmod 600 'a b'; chmod 750 ./-rf; chmod 444 __proto__; ln -s 'a b' link; ln -s /nowhere dangling
       ln -s ../src folder-link; : > empty; mkdir -m 700 private; echo key > private/key; printf 'a\\r\\nb\\r\\n' > crlf.txt`,
    );
  }
  shell(
    machine,
    "echo '* text=auto' > .gitattributes; git add kept .gitattributes; git commit -qm Odd kept .gitattributes; mkdir -p fresh/no/files uploads",
  );
  const before = tree();
  const told = await claude.script("rm -rf kept fresh uploads");
  expect(told).toContain("fresh/\\u{1b}[2J");
  expect(told).not.toMatch(/\n/);
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});

test("nothing is written through a link, hard or soft", async () => {
  const { machine, claude, tree } = scene();
  const outside = join(machine.root, "outside");
  machine.write(join(outside, "raw/sales.csv"), "not the project's\n");
  machine.write(join(outside, "notes"), "nor this\n");
  const [before, untouched] = [tree(), treeOf(outside)];
  await claude.script(
    `rm -r data NOTES.md .env; ln -s ${outside} data; ln -s ${outside}/notes NOTES.md; ln ${outside}/notes .env`,
  );
  await undo(machine, "--yes");
  expect([tree(), treeOf(outside)]).toEqual([before, untouched]);

  await claude.script("rm -r data");
  shell(machine, `ln -s ${outside} data`);
  const blocked = await machine.baton(["undo", "--yes"]);
  expect([blocked.code, blocked.stdout]).toEqual([1, expect.stringContaining("data is no longer a folder")]);
  expect(treeOf(outside)).toEqual(untouched);
});

test("two names of one file both come back", async () => {
  const { machine, claude, tree } = scene();
  linkSync(join(machine.project, "NOTES.md"), join(machine.project, "TWIN.md"));
  const before = tree();
  await claude.script(": > NOTES.md");
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});

test("a database and its side files come back together or not at all", async () => {
  const { machine, claude, tree } = scene();
  const before = tree();
  await claude.run("rm dev.db dev.db-wal");
  machine.write("dev.db", "a new database");
  expect(await undo(machine, "--yes")).toContain("dev.db-wal has changed again since");
  expect(existsSync(join(machine.project, "dev.db-wal"))).toBe(false);

  machine.write("dev.db-journal", "of the new database");
  await undo(machine, "dev.db", "--yes");
  expect(tree()).toEqual(before);
});

test("a file that was moved in from elsewhere is not removed", async () => {
  const { machine, claude } = scene();
  shell(machine, "echo 'the only copy' > ../contract.pdf; touch -d '1 hour ago' ../contract.pdf");
  await claude.run("mv ../contract.pdf . && rm NOTES.md");
  expect(await undo(machine, "--yes")).toContain("contract.pdf was moved here");
  expect([machine.read("contract.pdf"), machine.read("NOTES.md")]).toEqual([
    "the only copy\n",
    expect.stringContaining("supplier"),
  ]);
});

test("undoing a new ignore rule or a new repository removes nothing that was there", async () => {
  const { machine, claude } = scene();
  const before = treeOf(machine.project);
  await claude.script(": > .gitignore; rm NOTES.md");
  await undo(machine, "--yes");
  expect(treeOf(machine.project)).toEqual(before);
  await claude.script("cd data; git init -q; git add -A; git commit -qm Data; rm ../NOTES.md");
  await undo(machine, "--yes");
  expect(treeOf(machine.project)).toEqual(before);
});

test("a damaged copy is refused, and the other files come back", async () => {
  const { machine, claude } = scene();
  await claude.run("rm NOTES.md .env");
  for (const file of machine.files(join(machine.state, "undo/content"))) {
    if (machine.read(file).includes("supplier")) writeFileSync(file, "bit rot");
  }
  const { code, stdout } = await machine.baton(["undo", "--yes"]);
  expect([code, stdout]).toEqual([
    1,
    expect.stringContaining("NOTES.md could not be put back: its saved copy is damaged"),
  ]);
  expect(readdirSync(machine.project).filter((name) => /NOTES|env|tmp/.test(name))).toEqual([".env"]);
});

test("it works without git, and brings back the whole folder", async () => {
  const machine = freshMachine({ git: false });
  for (const path of ["thesis.tex", "figures/plot.py", "build/notes.txt"]) machine.write(path, `all about ${path}`);
  const before = treeOf(machine.project);
  const claude = new Terminal(machine);
  expect(await claude.script(": > thesis.tex")).toContain("` overwrote thesis.tex. ");
  await undo(machine, "--yes");
  expect(await claude.script('rm -r "$PWD"')).toContain("deleted figures/plot.py, thesis.tex");
  await undo(machine, "--project", machine.project, "--yes");
  expect(treeOf(machine.project)).toEqual(before);
});

test.each(COPY_RUNTIMES)("on %s, a terminal is asked, also from inside the deleted project", async (runtime) => {
  const { machine, claude, tree } = scene({ runtime });
  const before = tree();
  const { end } = await claude.begin("./job");
  let screen = "";
  const terminal = { data: (_terminal, bytes) => (screen += Buffer.from(bytes)) };
  const baton = `${machine.copy}/lib/cli/main.ts undo --project "$PWD"`;
  const script = `rm -rf "$PWD"; read; ${baton}; echo "first is over"; ${baton}`;
  const child = Bun.spawn(["bash", "-c", script], { cwd: machine.project, env: machine.env, terminal });
  await eventually("the removal", () => !existsSync(machine.project));
  await end();
  child.terminal.write("\n");
  await eventually(
    () => screen,
    () => screen.includes("Undo this?"),
  );
  child.terminal.write("n\n");
  await eventually(
    () => screen,
    () => /first is over.*Undo this\?/s.test(screen),
  );
  expect(tree()).toEqual({});
  child.terminal.write("y\n");
  await child.exited;
  expect(tree()).toEqual(before);
});

const canDropRoot = spawnSync("unshare", ["--map-user=1000", "true"]).status === 0;

test.skipIf(!canDropRoot)("without root, read-only folders come back and an unreadable file is named", async () => {
  const { machine, claude, tree } = scene();
  const run = machine.run.bind(machine);
  machine.run = (argv, options) => run(["unshare", "--map-user=1000", "--map-group=1000", ...argv], options);
  shell(machine, "chmod 444 data/raw/sales.csv; chmod 555 data/raw");
  const before = [tree(), gitState(machine)];
  shell(machine, "echo sealed > sealed.txt; chmod 0 sealed.txt");
  expect(await claude.script('chmod u+w data/raw; rm -rf "$PWD"')).toContain("No copy was saved of sealed.txt");
  expect(await undo(machine, "--project", machine.project, "--yes")).toContain("sealed.txt cannot be read");
  expect([tree(), gitState(machine)]).toEqual(before);
  shell(machine, "chmod u+w data/raw");
});

/** Past 1,000 files, it is git that says which were touched. */
const ENLARGE = "mkdir many; (cd many; seq 1001 | xargs touch); git add many; git commit -qm Many many";

test.each(RUNTIMES)("on %s, a script's new files are its own, and later ones are not", async (runtime) => {
  const { machine, claude, tree } = scene({ runtime });
  shell(machine, ENLARGE);
  await claude.run("make --version");
  const asked = join(machine.root, "asked");
  machine.write(join(machine.bin, "git"), `#!/bin/sh\necho "$*" >> ${asked}\nexec /usr/bin/git "$@"\n`);
  await claude.script(
    "mkdir -p src/made; echo one > src/made/one.js; echo two > two.js; touch .git/x.lock; rm .git/x.lock",
  );
  expect(machine.read(asked).match(/ (?:status|diff-files) /g)).toEqual([" status ", " diff-files "]);

  shell(machine, "echo more >> two.js; echo later > src/made/later.js; echo later >> README.md");
  const later = tree();
  const [command, ...others] = await listed(machine);
  expect([command.changes.map(({ path }) => path), others]).toEqual([["src/made/one.js", "two.js"], []]);
  expect(await undo(machine, command.id, "--yes")).toMatch(
    /two.js has changed again since.*Undone, except for two.js/s,
  );
  expect(tree()).toEqual({ ...later, "src/made/one.js": undefined });
});

test.each(["small", "large"])(
  "a mode that a script gives to committed files of a %s project is put back",
  async (size) => {
    const { machine, claude, tree } = scene();
    shell(machine, "mkdir docs; echo text > docs/a.md; git add docs; git commit -qm Docs");
    // Git compares whole seconds.
    if (size === "large") shell(machine, `${ENLARGE}; sleep 1; git status`);
    const before = tree();
    await claude.script("chmod -R go-rwx docs; chmod 600 README.md; git status");
    const after = tree();
    const { undoId } = await undo(machine, (await listed(machine))[0].id, "--yes", "--json");
    expect(tree()).toEqual(before);
    await undo(machine, undoId, "--yes");
    expect(tree()).toEqual(after);
  },
);

test("what a filter keeps out of git comes back too", async () => {
  const { machine, claude, tree } = scene();
  shell(
    machine,
    String.raw`git config filter.strip.clean 'grep -v OUTPUT'; echo '*.ipynb filter=strip' > .gitattributes
     printf 'code\nOUTPUT of nine hours\n' > run.ipynb; touch -d '1 hour ago' run.ipynb; git add -A; git commit -qm Notebook`,
  );
  const before = tree();
  await claude.script("rm run.ipynb");
  await undo(machine, "run.ipynb", "--yes");
  expect(tree()).toEqual(before);
});

test.each(COPY_RUNTIMES)("on %s, names that are not UTF-8 come back, or are said to have no copy", async (runtime) => {
  const { machine, claude } = scene({ runtime });
  shell(
    machine,
    String.raw`for top in kept fresh; do mkdir -p $top/$'\xfcber'; cd $top; ln -s $'caf\xe9' link
       for name in $'caf\xe9' $'caf\xe8' $'\xfcber/'ș; do echo "$top $name" > "$name"; done; cd ..; done
     git add kept; git commit -qm Latin kept; echo more >> kept/$'caf\xe8'`,
  );
  const state = () => shell(machine, "find kept fresh -printf '%p %m %l\\n' -type f -exec cat {} ';' | sort | od -c");
  const before = state();
  const told = await claude.script("rm -r kept fresh");
  const shown = await undo(machine, "--yes");
  if (runtime === "deno") expect(told + shown).toMatch(/No copy was saved of .*fresh.*Undone, except for/s);
  else expect(state()).toBe(before);
});

test("a plain edit is undone by its id, whatever else its line makes or reaches through a link", async () => {
  const { machine, claude, tree } = scene();
  shell(machine, "ln -s README.md link.md; sleep 0.1");
  for (const command of [
    "sed -i s/Shop/Store/ README.md && echo more >> NOTES.md",
    "mkdir -p docs/new && echo text > docs/new/page.md",
    "sed -i.bak s/Shop/Store/ README.md",
    "echo more >> link.md",
  ]) {
    const before = tree();
    expect(await claude.run(command)).toBe("");
    expect(tree()).not.toEqual(before);
    await undo(machine, (await listed(machine))[0].id, "--yes");
    expect(tree(), command).toEqual(before);
  }
});
