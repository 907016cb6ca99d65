// Every command here acts on a project that the test has just made.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { interactiveClient, KEYS, printClient } from "../support/client.ts";
import { eventually } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel, write } from "../support/model.ts";
import { gitState, scene, undo } from "../undo/rig.ts";

async function installedScene(options) {
  const made = scene(options);
  await made.machine.installShared();
  return made;
}

const noticesIn = (text) => text.match(/Baton: `.*`baton undo \w+`/g) ?? [];

test.each(RUNTIMES)("on %s, what each kind of command destroys comes back byte for byte", async (runtime) => {
  const { machine, tree } = await installedScene({ runtime });
  const script = (name, text) => machine.write(join(machine.root, name), `#!/bin/sh\n${text}\n`);
  machine.write("photos/trip 1.jpg", "the harbour at dawn");
  machine.write("photos/trip 2.jpg", "a street market");
  const truncate = "import pathlib\nfor p in pathlib.Path('src').iterdir(): open(p, 'w')\n";
  const commands = [
    [script("tidy", "git reset --hard; git clean -fdx"), "threw away uncommitted work in src/a.js, src/b.js"],
    ["cp README.md src/a.js", "src/a.js"],
    ["mv NOTES.md src/a.js", "src/a.js"],
    [script("rename", 'for f in photos/*; do mv "$f" "${f%% *}.jpg"; done'), "deleted photos/trip 1.jpg."],
    ["rm NOTES.md dev.db && sed -i '/todo/d' src/a.js; exit 3", "deleted NOTES.md, dev.db"],
    [`python3 ${machine.write(join(machine.root, "truncate.py"), truncate)}`, "src/a.js, src/b.js"],
    [script("forget", `rm -rf ${machine.project}/.git`), "deleted .git"],
    [script("wipe", `rm -rf ${machine.project}`), "deleted .git, .env, NOTES.md"],
  ];
  const before = [tree(), gitState(machine)];
  const model = scriptedModel();
  // The guard would ask about the plainest of these.
  const client = printClient(machine, model, { env: { BATON_DISABLE: "guard" } });
  for (const [index, [command, line]] of commands.entries()) {
    model.script.push({ tools: [bash(command)] });
    await client.say("Go on.");
    expect(noticesIn(model.last()), command).toHaveLength(index + 1);
    expect(noticesIn(model.last()).at(-1)).toContain(line);
    await undo(machine, "--project", machine.project, "--yes");
    expect([tree(), gitState(machine)], command).toEqual(before);
  }
});

test("a command in the background is told of, whether it was sent there or ran past its time", async () => {
  const { machine } = await installedScene();
  const gate = join(machine.root, "go");
  const job = (name) =>
    machine.write(
      join(machine.root, `remove${name}`),
      `#!/bin/sh\nuntil rm ${gate} 2>/dev/null; do sleep 0.05; done; rm ${name}\n`,
    );
  const model = scriptedModel();
  const client = printClient(machine, model);
  for (const [name, how] of [
    ["NOTES.md", { run_in_background: true }],
    [".env", { timeout: 1000 }],
  ]) {
    model.script.push({ tools: [bash(job(name), how)] });
    await client.say("Start it.");
    machine.write(gate, "");
    await eventually(
      () => `a notice in ${model.last().slice(-2000)}`,
      () => noticesIn(model.last()).at(-1)?.includes(`deleted ${name}`),
    );
  }
  expect(noticesIn(model.last())).toHaveLength(2);
});

test("the user sees the line, also after Esc", async () => {
  const { machine, tree } = await installedScene();
  const before = tree();
  const job = machine.write(join(machine.root, "job"), '#!/bin/sh\nrm "$1"; sleep "$2"\n');
  const model = scriptedModel([{ tools: [bash(`${job} .env 0`)] }, { tools: [bash(`${job} NOTES.md 60`)] }]);
  const client = await interactiveClient(machine, model);
  await client.send("Tidy up.");
  await client.sees("deleted .env");
  await eventually("the second command", () => !existsSync(join(machine.project, "NOTES.md")));
  await client.press(KEYS.escape);
  await client.idle();
  await client.say("What happened?");
  await client.sees("` deleted NOTES.md");
  expect(model.last()).toContain("` deleted NOTES.md");
  for (const _ of [".env", "NOTES.md"]) await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});

test.each(RUNTIMES)(
  "on %s, what the user does at a question is saved, and is not the command's doing",
  async (runtime) => {
    const { machine } = await installedScene({ runtime });
    const job = machine.write(join(machine.root, "job"), "#!/bin/sh\ngit reset -q --hard\n");
    const model = scriptedModel([{ tools: [bash(job)] }]);
    const client = await interactiveClient(machine, model, { args: ["--permission-mode", "manual"] });
    await client.send("Start afresh.");
    await client.sees("Do you want to proceed");
    const work = "A paragraph that the user wrote while the question was open.\n";
    machine.write("README.md", work);
    rmSync(join(machine.project, "NOTES.md"));
    await Bun.sleep(2200);
    await client.press(KEYS.enter);
    await eventually(
      () => "a notice",
      () => noticesIn(model.last()).length > 0,
    );
    expect(noticesIn(model.last())[0]).toMatch(/` threw away uncommitted work in README.md, src/);
    await undo(machine, "--yes");
    expect([machine.read("README.md"), existsSync(join(machine.project, "NOTES.md"))]).toEqual([work, false]);
  },
);

test("a command that the user refuses is not blamed for what they did meanwhile", async () => {
  const { machine } = await installedScene();
  const model = scriptedModel();
  const client = await interactiveClient(machine, model, { args: ["--permission-mode", "manual"] });
  async function asksAbout(command) {
    await client.sees(new RegExp(` ${command}\\s[^❯]*Do you want to proceed`));
    // A dialog takes no keys at first.
    await Bun.sleep(700);
  }
  async function removeAtQuestion(file, ...laterCalls) {
    model.script.push({ tools: [bash(`./remove ${file}`), ...laterCalls] });
    await client.send(`Get rid of ${file}`);
    await asksAbout(`./remove ${file}`);
    rmSync(join(machine.project, file));
  }
  const withFeedback = [KEYS.up, KEYS.tab, "I did it", KEYS.enter];
  await removeAtQuestion("NOTES.md");
  await client.press(KEYS.escape);
  await client.idle();
  await removeAtQuestion(".env");
  await client.press(...withFeedback);
  await client.idle();
  await removeAtQuestion("dev.db", bash("./next"));
  await client.press(...withFeedback);
  await asksAbout("./next");
  await client.press(KEYS.escape);
  await client.idle();
  await client.say("Thanks.");
  expect(noticesIn(model.last())).toEqual([]);
  expect(await undo(machine, "--list", "--json")).toEqual([]);
  expect(machine.files(join(machine.state, "undo/open"))).toEqual([]);
});

test("Claude's own undo waits for the user's yes, and raises no notice", async () => {
  const { machine, tree } = await installedScene();
  const before = tree();
  const undoing = { tools: [bash(`${machine.copy}/lib/cli/main.ts undo --yes`)] };
  const model = scriptedModel([{ tools: [bash("rm NOTES.md dev.db && sed -i '/todo/d' src/a.js")] }, undoing]);
  const client = printClient(machine, model);
  await client.say("Tidy up.");
  expect(model.last()).toContain("Baton (undo.restore)");
  expect(existsSync(join(machine.project, "NOTES.md"))).toBe(false);

  model.script.push(undoing);
  await client.say("baton:allow");
  expect(model.last()).toContain("Undone.");
  expect(tree()).toEqual(before);
  expect(noticesIn(model.last())).toHaveLength(1);
});

test("what a skill's own command destroys comes back too, as does a file that is written anew in the same batch", async () => {
  const { machine, tree } = await installedScene();
  const job = machine.write(join(machine.root, "job"), "#!/bin/sh\nrm NOTES.md\n");
  machine.write(
    join(machine.home, ".claude/skills/tidy/SKILL.md"),
    `---\nname: tidy\ndescription: Tidies\n---\nDone: !\`${job}\`\n`,
  );
  const before = tree();
  const model = scriptedModel();
  const client = printClient(machine, model);
  await client.say("/tidy");
  await client.say("And now?");
  expect(noticesIn(model.last())).toEqual([expect.stringContaining("deleted NOTES.md")]);
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);

  model.script.push({ tools: [bash(job), write("NOTES.md", "Other notes")] });
  await client.say("Once more.");
  expect(noticesIn(model.last())).toHaveLength(2);
  await undo(machine, "NOTES.md", "--yes");
  expect(tree()).toEqual(before);
});
