import { Database } from "bun:sqlite";
import { spawnSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mayBeKeptByHand } from "../../lib/undo/file-kinds.ts";
import { isServer } from "../../lib/undo/servers.ts";
import { CHECKOUT, TOOLS } from "../support/machine.ts";
import { listed, scene, shell, Terminal, undo } from "./rig.ts";

test.each([
  ["git checkout -q src/a.js", "threw away uncommitted work in src/a.js"],
  ["cp src/b.js src/a.js", "threw away uncommitted work in src/a.js"],
  ["mv NOTES.md src/a.js", "threw away uncommitted work in src/a.js."],
  ["echo TOKEN=none > .env", "threw away uncommitted work in .env"],
  ["truncate -s 0 dev.db", "threw away uncommitted work in dev.db"],
  ["git stash -qu && git stash drop -q", "deleted .env.example, NOTES.md"],
  ["git commit -qam Work && git reset -q --hard HEAD~", "src/a.js, src/b.js"],
  ["mv NOTES.md old.md && rm old.md", "deleted NOTES.md"],
  ["cp .env.example .env", "threw away uncommitted work in .env"],
  ["git stash drop -q", "dropped stashed work"],
  ["sh -c 'git checkout -q src/b.js'", "threw away uncommitted work in src/b.js"],
  ["git checkout -q src/a.js; sed -i s/3000/3001/ src/a.js; git commit -qam Bump", "uncommitted work in src/a.js"],
  ["echo 'echo {} > data/raw/sales.csv' > ../job; sh ../job", "uncommitted work in data/raw/sales.csv"],
  ["make --version clean && rm -r data", "deleted data/raw/sales.csv"],
  ["rm -r dist", "deleted dist/release.keystore"],
  ["rm caf*", "deleted caf\\xe9. If"],
  ["rm -r data", "deleted data/raw/sales.csv"],
  ["rm -r out", "deleted out/results.csv. "],
  ["rm -rf src/build", "deleted src/build/gen.py. "],
])("%s is told", async (command, line) => {
  const { machine, claude } = scene();
  shell(
    machine,
    String.raw`printf 'HOST=localhost\nPORT=80\nKEY=\n' > .env.example; sed s/KEY=/KEY=sesame/ .env.example > .env
     echo signing > dist/release.keystore; echo 'const afternoon = 1;' >> src/b.js; echo menu > $'caf\xe9'; sleep 0.02
     printf 'out\nbuild\n' >> .git/info/exclude; mkdir out src/build
     echo kept | tee out/results.csv out/main.js src/build/gen.py src/build/gen.js`,
  );
  expect(await claude.run(command)).toContain(line);
});

test("a day of ordinary work says nothing", async () => {
  const { machine, claude } = scene();
  machine.write(
    "Makefile",
    "app: \n\techo $$$$ > app; chmod +x app; echo $$$$ > parser.gen.c\nclean:\n\trm app parser.gen.c\n",
  );
  machine.write(
    "build.sh",
    "rm -rf dist public/assets; mkdir -p dist public/assets; echo $$ | tee dist/$$.js public/assets/$$.js > version.txt",
  );
  machine.write(
    "test.sh",
    "rm -rf tmp coverage; mkdir tmp coverage; echo $$ | tee tmp/$$ coverage/$$ test.log > report.xml; rm -f dev.db-wal; echo row >> dev.db",
  );
  shell(machine, "printf 'app\\n*.gen.c\\npublic/assets\\ntmp\\ncoverage\\n' >> .gitignore");
  shell(machine, "printf 'junit.xml\\npaper.pdf\\n' >> .gitignore; echo older run | tee junit.xml paper.pdf");
  await claude.write("try.py", "print('is the port free?')");
  await claude.write("scratch/probe.js", "console.log(process.versions)");
  const day = [
    ...[
      "sh build.sh",
      "sh build.sh",
      "sh test.sh",
      "sh test.sh",
      "make -s",
      "make -s clean",
      "rm -rf node_modules dist *.log",
    ],
    `sh ${machine.write("../reports.sh", "echo newer build | tee junit.xml paper.pdf")}`,
    "sed -i /retry/d src/a.js && echo 'function retry(times) {}' >> src/a.js && make --version",
    "sed -i 's/retry/again/; /todo/d' src/a.js",
    `${TOOLS}/prettier --single-quote --write src NOTES.md`,
    "cat > src/a.js <<'EOF'\nexport function again(times) {\n  return backoff(times * 2);\n}\nEOF",
    `python3 -c "import pathlib; p = pathlib.Path('NOTES.md'); p.write_text(p.read_text().replace('supplier', 'vendor'))"`,
    "mv NOTES.md TODO.md",
    "mkdir docs && mv TODO.md docs/ && sed -i s/Call/Ring/ docs/TODO.md",
    "mv data ../archived",
    "echo 'select 1' > query.sql",
    "rm -r try.py query.sql scratch",
    "sed -i.bak s/again/anew/ src/a.js",
    "rm src/a.js.bak",
    "gzip docs/TODO.md",
    "gunzip docs/TODO.md.gz",
    "git clone -q . ../reference",
    "rm -rf ../reference",
    "git clone -q . trial && echo probe > trial/probe.txt",
    "rm -rf trial",
    "git stash -qu",
    "git stash pop -q",
    "git add -A && git commit -qm Work",
    "echo '// more' >> src/b.js; echo 'a new module' > src/c.js",
    "git mv src/b.js src/host.js && git add -A && git commit -qm More && git checkout -q spike",
    "git checkout -q main && git commit -q --amend -m Better && git rebase -q spike",
    "git checkout -q spike && echo clash > src/a.js && echo new > src/d.js && git add -A && git commit -qm Clash && git checkout -q main",
    "git reset -q --soft HEAD~ && git commit -qm Again",
    "git reset -q HEAD~",
    "git add -A && git commit -qm 'Once more'",
    "git merge -q spike || true",
    "git merge --abort",
    "rm README.md",
    "git checkout -q README.md && git gc -q",
  ];
  for (const command of day) expect(await claude.run(command), command).toBe("");
  machine.write("mine.txt", "the user's own");
  expect(await claude.run("rm mine.txt")).toContain("deleted mine.txt");
});

test.each(["merge", "rebase", "cherry-pick"])(
  "aborting the user's %s loses only what they had resolved",
  async (verb) => {
    const { machine, claude } = scene();
    machine.commit("All");
    shell(machine, "git switch -qc theirs && seq 100 140 > README.md && seq 50 > added.txt");
    machine.commit("Theirs");
    shell(machine, "git switch -q main && seq 200 240 > README.md");
    machine.commit("Ours");
    const start = () => shell(machine, `git ${verb} theirs || grep -q '<<<' README.md`);
    start();
    expect(await claude.run(`git ${verb} --abort`)).toBe("");
    start();
    shell(machine, "seq 300 340 > README.md");
    expect(await claude.run(`git ${verb} --abort`)).toMatch(/--abort` threw away uncommitted work in README.md\./);
  },
);

test("aborting a rebase loses a resolution of one line, and the steps that were resolved before", async () => {
  const { machine, claude } = scene();
  const commit = (path, text) => machine.write(path, `${text}\n`) && machine.commit(text);
  commit("rate.js", "const rate = 1;");
  machine.git("switch", "-qc", "theirs");
  commit("rate.js", "const rate = cachedRate();");
  commit("tax.js", "const tax = 19;");
  machine.git("switch", "-q", "main");
  commit("rate.js", "const rate = fetchRate();");
  commit("tax.js", "const tax = 7;");
  // Git dates commits to the second, and these must not seem to be the command's.
  await Bun.sleep(1000);
  const resolved = "const rate = cachedRate() ?? fetchRate();\n";
  const resolve = () => shell(machine, "git rebase theirs || true") && machine.write("rate.js", resolved);
  resolve();
  expect(await claude.run("git rebase --abort")).toContain("uncommitted work in rate.js");
  resolve();
  shell(machine, "git add rate.js; GIT_EDITOR=true git rebase --continue || grep -q '<<<' tax.js");
  expect(await claude.run("git rebase --abort")).toContain("dropped 1 unpushed commit");
  await undo(machine, "--yes");
  expect(machine.read("rate.js")).toBe(resolved);
  machine.write("tax.js", "const tax = 19 + 7;\n");
  expect(await claude.run("git add tax.js && GIT_EDITOR=true git rebase --continue")).toBe("");
});

test("a target called clean is no excuse for ignored files that a person looks after", async () => {
  const { machine, claude } = scene();
  machine.write(".gitignore", "dist/\nlocal_settings.py\nmedia/\nparser.gen.c\n");
  machine.write("Makefile", "clean:\n\tgit clean -fdXq\n");
  for (const name of ["config.h", "database.d", "gen/intermediate.json"]) machine.write(name, "made by the build");
  machine.write(".git/info/exclude", "*.h\n*.d\ngen/\n");
  machine.commit("All");
  for (const path of ["local_settings.py", "media/scan.pdf", "parser.gen.c"]) machine.write(path, `Text of ${path}\n`);
  expect(await claude.run("make -s clean")).toContain("deleted local_settings.py, media/scan.pdf. If");
});

test.each([
  "appsettings.Development.json",
  "kubeconfig",
  "database.json",
  "datasets/a.bin",
  "userdata/a",
  "uploaded/a",
  "confidential/contract.pdf",
  "locals.tf",
  "localenv",
  "localstack.json",
])("a person may look after %s", (path) => expect(mayBeKeptByHand(path)).toBe(true));

test.each(["locale/de/LC_MESSAGES/django.mo", "locales/de.json", "conference.pdf", "notes.aux", "intermediate/a.bin"])(
  "a build looks after %s",
  (path) => expect(mayBeKeptByHand(path)).toBe(false),
);

test("a file that is replaced during a slow command may be the user's save, and so may the rest", async () => {
  const { machine, claude } = scene();
  const { end } = await claude.begin("npm test");
  await Bun.sleep(3100);
  machine.write("NOTES.md", "Quite another plan for today.\n");
  machine.write("mine.js", "export const mine = true;\n");
  expect((await end()).message).toContain("`npm test`, or something else while it ran, threw away");
  await undo(machine, "--yes");
  expect(machine.read("NOTES.md")).toContain("supplier");
  expect(machine.read("mine.js")).toContain("mine");
});

test("a file that goes during a slow command is not put down to it as a fact", async () => {
  const { machine, claude } = scene();
  const { end } = await claude.begin("pytest -q");
  await Bun.sleep(3100);
  shell(machine, "rm NOTES.md && git checkout -q src/a.js");
  expect((await end()).message).toContain("`pytest -q`, or something else while it ran, deleted NOTES.md and threw");
  await undo(machine, "--yes");
  expect(machine.read("NOTES.md")).toContain("supplier");
});

test.each(["rebase", "rebase --apply", "merge"])(
  "work that git %s --autostash holds at a conflict is not lost",
  async (step) => {
    const { machine, claude } = scene();
    shell(machine, "git switch -qc theirs && echo theirs > README.md && git commit -qm Theirs README.md");
    shell(machine, "git switch -q main && echo ours > README.md && git commit -qm Ours README.md");
    const work = machine.read("src/a.js");
    expect(await claude.run(`git ${step} --autostash theirs || true`)).toBe("");
    expect(machine.read("src/a.js")).not.toBe(work);
    expect(await claude.run(`git ${step.split(" ")[0]} --abort`)).toBe("");
    expect(machine.read("src/a.js")).toBe(work);
  },
);

test.each(["cherry-pick -n theirs", "revert -n HEAD"])("staged work is not the result of git %s", async (step) => {
  const { machine, claude } = scene();
  shell(machine, "seq 9 > ours.txt");
  machine.commit("Ours");
  shell(machine, "git switch -qc theirs && seq 50 > added.txt");
  machine.commit("Theirs");
  shell(machine, `git switch -q main && seq 40 >> README.md && git add README.md && git ${step}`);
  const guard = await machine.hook(
    "pre-tool-use",
    { tool_name: "Bash", tool_input: { command: "git reset --hard" } },
    { env: { BATON_DISABLE: "undo" } },
  );
  expect(guard.answer.hookSpecificOutput.permissionDecisionReason).toContain("README.md");
  expect(await claude.run("git checkout -q HEAD README.md")).toContain("uncommitted work in README.md");
});

test("a database that is made anew without its rows is lost, although its size stays", async () => {
  const { machine, claude } = scene();
  const file = join(machine.project, "shop.db");
  function run(sql) {
    const database = new Database(file);
    database.run(sql);
    database.close();
  }
  async function noticeOf(change) {
    const { end } = await claude.begin(`./job-${crypto.randomUUID()}`);
    change();
    return (await end()).message;
  }
  const schema = "create table orders (name)";
  run(`${schema}; insert into orders values ${Array.from({ length: 200 }, (_, n) => `('order ${n}')`)}`);
  const { size } = statSync(file);
  expect(await noticeOf(() => run("update orders set name = upper(name)"))).toBe("");
  expect(await noticeOf(() => rmSync(file) ?? run(schema))).toContain("shop.db");
  expect(statSync(file).size).toBe(size);

  const columns = Array.from({ length: 12 }, (_, n) => `column_${n} text`);
  const tables = Array.from({ length: 16 }, (_, n) => `create table table_${n} (${columns})`).join(";");
  run(`${tables}; insert into table_1 (column_1) values ${Array.from({ length: 20 }, (_, n) => `(${n})`)}`);
  expect(await noticeOf(() => run("delete from table_1 where rowid < 5"))).toBe("");
  expect(await noticeOf(() => rmSync(file) ?? run(tables))).toContain("shop.db");
});

test("work from a stash is no merge's result", async () => {
  const { machine, claude } = scene();
  shell(machine, "seq 40 >> README.md && git stash -q && git stash pop -q && test -f .git/AUTO_MERGE");
  expect(await claude.run("git checkout -q README.md")).toContain("uncommitted work in README.md");
});

test("what Claude wrote is still work when a command takes it without naming it", async () => {
  const { machine, claude } = scene();
  await claude.write("src/feature.js", "export const feature = true;");
  expect(await claude.run("git clean -qf src")).toContain("deleted src/feature.js");
  await claude.write("src/other.js", "export const other = 2;");
  expect(await claude.run("cp README.md src/other.js")).toContain("uncommitted work in src/other.js");
  await claude.run("mv NOTES.md old.md");
  expect(await claude.run("rm old.md")).toContain("deleted old.md");
  await claude.script("echo 'create table orders' > 001.sql");
  // File times lag the clock by a tick, so a rename at once would look like the script's.
  await Bun.sleep(20);
  shell(machine, "mv 001.sql keep.sql");
  expect(await claude.run("rm keep.sql")).toContain("deleted keep.sql");
});

test("a file that Claude made is no scratch once someone else has written to it", async () => {
  const { machine, claude } = scene();
  for (const name of ["PLAN.md", "try.md"]) {
    await claude.write(name, `Steps of ${name}`);
    await claude.hook("post-tool-use", { tool_name: "Write", tool_input: { file_path: join(machine.project, name) } });
  }
  machine.write("PLAN.md", "Steps, with the user's remarks");
  expect(await claude.run("rm PLAN.md try.md")).toContain("deleted PLAN.md. ");
  expect(await claude.run(`mv ${machine.project} ../renamed`)).toBe("");
});

test.each([
  ["npm run dev", true],
  ["python manage.py runserver 8000", true],
  ["cd web && pnpm dev:api", true],
  ["npx webpack-dev-server", true],
  ["npm run start-dev", true],
  ["eleventy --serve", true],
  ["npx vite build", false],
  ["sh reset-dev-db.sh", false],
  ["sh migrate.sh", false],
  ["cd server && sh reseed.sh --env dev", false],
])("after half a minute in the background, is %s a server? %s", (command, expected) => {
  expect(isServer({ command, isBackground: true, wasLookedAt: true, startedMs: Date.now() - 30_000 })).toBe(expected);
});

test("what a server wipes as it starts is told, however long the turn goes on, and later deletions are not", async () => {
  const { machine, claude } = scene();
  await (await claude.begin("npm run dev", { run_in_background: true })).end();
  shell(machine, "rm dev.db");
  const [open] = machine.files(join(machine.state, "undo/open"));
  machine.write(open, { ...JSON.parse(machine.read(open)), startedMs: Date.now() - 60_000 });
  expect((await claude.hook("stop", {})).message).toContain("deleted dev.db");
  shell(machine, "rm NOTES.md");
  expect((await claude.hook("user-prompt-submit", { prompt: "Go on." })).stdout).not.toContain("NOTES.md");
});

test("a slow command that resets the index is not taken for the user's save", async () => {
  const { machine, claude } = scene();
  shell(machine, "git add src/a.js && echo 'and a later thought of some length' >> src/a.js");
  const before = machine.git("status", "--short");
  const { end } = await claude.begin("sh slow.sh");
  await Bun.sleep(3100);
  shell(machine, "git reset -q --hard");
  expect((await end()).message).toContain(
    "`sh slow.sh`, or something else while it ran, threw away uncommitted work in",
  );
  await undo(machine, "--yes");
  expect(machine.git("status", "--short")).toBe(before);
});

test("a server that has run for long is not blamed for what the user does", async () => {
  const { machine, claude } = scene();
  await (await claude.begin("npm run dev", { run_in_background: true })).end();
  const [open] = machine.files(join(machine.state, "undo/open"));
  machine.write(open, { ...JSON.parse(machine.read(open)), startedMs: Date.now() - 3_600_000 });
  shell(machine, "rm NOTES.md");
  expect((await claude.hook("user-prompt-submit", { prompt: "Go on." })).stdout).toBe("");
  expect(await undo(machine)).toContain("No command has lost work");
  await undo(machine, "NOTES.md", "--yes");
  expect(machine.read("NOTES.md")).toContain("supplier");
});

test("Claude and the user get the same line, with no secret from the command", async () => {
  const { machine, claude } = scene();
  const token = ["ghp", "q7Zr2LmX9vKd4TnB8sWc1YhF6jPa3GeU5oRi"].join("_");
  const { end } = await claude.begin(`T=${token} rm NOTES.md`);
  shell(machine, "rm NOTES.md");
  const { message, context } = await end("Exit code 1");
  expect(message).toContain("deleted NOTES.md");
  expect(context).toBe(message);
  expect(message + (await undo(machine)) + JSON.stringify(await listed(machine))).not.toContain(token.slice(0, 20));
});

test("each command of a batch gets its own account", async () => {
  const { machine, claude } = scene();
  const first = await claude.begin("rm NOTES.md");
  shell(machine, "rm NOTES.md");
  const second = await claude.begin("sed -i s/Shop/Store/ README.md");
  shell(machine, "sed -i s/Shop/Store/ README.md");
  const { message } = await claude.hook("post-tool-batch", { tool_calls: [first.call, second.call] });
  expect(message).toMatch(/^Baton: `rm NOTES.md` deleted NOTES.md[^\n]*$/);
  expect((await listed(machine)).map(({ changes }) => changes.map(({ path }) => path))).toEqual([
    ["README.md"],
    ["NOTES.md"],
  ]);
});

test("a background command is told of once, and undoing it spares what was edited meanwhile", async () => {
  const { machine, claude } = scene();
  const { end, call } = await claude.begin("sh job.sh", { run_in_background: true });
  expect((await end()).message).toBe("");
  await claude.run("echo 'by another command' >> README.md");
  machine.write("src/b.js", `${machine.read("src/b.js")}// by the user\n`);
  shell(machine, "rm NOTES.md");
  const task = { id: "1", type: "shell", status: "running", description: "" };
  expect((await claude.hook("stop", { background_tasks: [task] })).message).toContain("while it ran, deleted NOTES.md");
  const report = await claude.hook("user-prompt-submit", {
    prompt: `<task-notification>\n<tool-use-id>${call.tool_use_id}</tool-use-id>`,
  });
  expect([report.message, report.context]).toEqual(["", expect.stringContaining("deleted NOTES.md")]);

  await undo(machine, "--yes");
  expect(["NOTES.md", "README.md", "src/b.js"].map((path) => machine.read(path)).join()).toMatch(
    /supplier.*another command.*by the user/s,
  );
});

test("two terminals each hear of their own command, and undo only that", async () => {
  const { machine, claude, tree } = scene();
  const other = new Terminal(machine, { session: "session-2", pid: process.ppid });
  const slow = await claude.begin("sh slow.sh");
  expect(await other.script("rm NOTES.md")).toContain("deleted NOTES.md");
  await other.write("src/a.js", "wholly different\n");
  await other.run("git commit -qm Staged");
  const withOthers = tree();
  shell(machine, "rm .env");
  // Looking at a command from outside leaves it to its own terminal.
  expect(await undo(machine)).toContain("bring back  .env");
  expect((await slow.end()).message).toMatch(/`sh slow.sh` deleted \.env\. /);
  await undo(machine, "--yes");
  expect(tree()).toEqual(withOthers);
  expect(shell(machine, "git log -1 --format=%s; git diff --cached")).toBe("Staged\n");
  await undo(machine, "--yes");
  expect(machine.read("NOTES.md")).toContain("supplier");
});

test("after a crash in mid-command, the handoff mentions the loss until it is undone", async () => {
  const { machine, claude } = scene();
  const records = [
    {
      type: "user",
      uuid: "u1",
      origin: { kind: "human" },
      message: { role: "user", content: "Tidy up the shop's repository." },
    },
  ];
  const transcript_path = machine.write(
    join(machine.home, "one.jsonl"),
    `${records.map((record) => JSON.stringify(record)).join("\n")}\n`,
  );
  const crashed = new Terminal(machine, { session: "session-0", pid: spawnSync("true").pid });
  await crashed.begin("sh tidy.sh");
  shell(machine, "rm NOTES.md");
  await claude.hook("session-end", { reason: "clear", transcript_path });
  const start = await claude.hook("session-start", { source: "clear", session_id: "session-2" });
  expect(start.context).toMatch(/Not undone: .*`sh tidy.sh`.* deleted NOTES.md\. `baton undo \w+` brings it back/);

  await undo(machine, "--yes");
  const shown = (await machine.baton(["show", "--injected"])).stdout;
  expect(shown).toContain("Tidy up");
  expect(shown).not.toContain("Not undone");
});

test("work that a script wipes is told of, although the file is edited in the same line or batch", async () => {
  const { machine, claude } = scene();
  const job = machine.write("../job", "#!/bin/sh\ngit checkout -q README.md\n");
  const addWork = () => shell(machine, "seq 40 >> README.md");
  addWork();
  expect(await claude.run(`${job} && sed -i s/Shop/Store/ README.md`)).toContain("uncommitted work in README.md");

  addWork();
  const { call } = await claude.begin(job);
  shell(machine, job);
  await claude.write("README.md", "# Store\n");
  expect((await claude.hook("post-tool-batch", { tool_calls: [call] })).message).toContain("work in README.md");
});

test("Claude may rewrite its own draft of a committed file, but not one that the user has had a hand in", async () => {
  const { machine, claude } = scene();
  await claude.write("README.md", "A first attempt");
  expect(await claude.run("echo 'Second thoughts' > README.md")).toBe("");
  expect(await claude.run("echo 'The final text' > README.md && git commit -qm Text README.md")).toBe("");
  await claude.write("bin/start", "exec server");
  shell(machine, "echo '--port by the user' >> bin/start");
  expect(await claude.run("echo 'Something new' > bin/start")).toContain("uncommitted work in bin/start");
  await claude.write("src/a.js", `${machine.read("src/a.js")}// draft\n`);
  expect(await claude.run("echo 'Something else' > src/a.js")).toContain("uncommitted work in src/a.js");
});

async function reminderIn(machine) {
  const script = `console.log(await (await import("${CHECKOUT}/lib/undo/reminder.ts")).lossReminder(process.cwd(), []))`;
  return (await machine.run([process.execPath, "-e", script])).stdout;
}

test("a deletion that was approved, asked for, or of Claude's own file gets its line, but no reminder", async () => {
  const { machine, claude } = scene();
  const transcript = join(machine.home, "talk.jsonl");
  const content = "Remove the `data/` folder. Don't delete NOTES.md.";
  machine.write(transcript, `${JSON.stringify({ type: "user", message: { content } })}\n`);
  await new Terminal(machine, { session: "before-clear" }).run("echo 'rm -r tmp' > tidy.sh");
  const hook = claude.hook.bind(claude);
  claude.hook = (script, payload) => hook(script, { ...payload, transcript_path: transcript });
  expect(await claude.run("rm -r data tidy.sh NOTES.md")).toContain("deleted NOTES.md, data/raw/sales.csv, tidy.sh");
  const guarded = new Terminal(machine, { env: { BATON_DISABLE: "" } });
  expect(await guarded.run("git reset -q --hard")).toContain("uncommitted work in src/a.js");
  expect(await reminderIn(machine)).toMatch(/^Not undone: [^\n]*` deleted NOTES.md\. [^\n]*\n$/);
});

test("a loss is no longer brought up once the file has been written or committed again", async () => {
  const { machine, claude } = scene();
  const reminder = () => reminderIn(machine);
  await claude.run("echo replaced | tee src/a.js NOTES.md");
  expect(await reminder()).toContain("uncommitted work in NOTES.md, src/a.js.");
  shell(machine, "git commit -qam Replace");
  expect(await reminder()).toContain("uncommitted work in NOTES.md.");
  machine.write("NOTES.md", "written again");
  expect(await reminder()).toBe("\n");
});

test("the gate's own test run is saved before, and told of", async () => {
  const { machine, claude, tree } = scene();
  machine.write(join(machine.home, ".claude/baton.json"), { gate: { command: "git checkout -q ." } });
  await claude.hook("user-prompt-submit", { prompt: "Go on." });
  await claude.write("README.md", "What Claude wrote");
  const before = tree();
  const { message } = await claude.hook("stop", { stop_hook_active: false });
  expect(message).toContain("`git checkout -q .` threw away uncommitted work in README.md, src/a.js");
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});
