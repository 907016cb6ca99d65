import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALIAS_SKILL, parseHandoffCommand, SKILL } from "../../lib/handoff/notes/skill.ts";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { conversation, end, slashCommand } from "./support.ts";

async function withHistory(options) {
  const machine = freshMachine(options);
  const saved = conversation(machine, "a1").user("Migrate the login to OAuth").edit("upload.js").reply("OAuth is in.");
  await end(machine, saved);
  conversation(machine, "404b").user("Write the OAuth page of the manual").reply("Written.");
  conversation(machine, "c3").user("Why do missing images give a 404?").reply("The path was wrong.");
  return { machine, saved, resume: (target) => slashCommand(machine, `resume ${target}`) };
}

test.each(COPY_RUNTIMES)("words load the best match and name the runners-up, on %s", async (runtime) => {
  const { context, message } = await (await withHistory({ runtime })).resume("oauth migration");
  expect(context).toContain("Migrate the login to OAuth");
  expect(message).toMatch(/^Baton restored "Migrate.*\nOther matches:\n {2}\/handoff resume 404b0000 .*manual$/);
});

test("an id, a file and words are told apart", async () => {
  const { machine, saved, resume } = await withHistory();
  machine.write("upload.js", "");
  machine.write("my notes.md", machine.read(join(machine.state, "handoffs", `${saved.id}.md`)));
  const goals = {
    "404b": "Write the OAuth page",
    404: "Why do missing",
    c3: "Why do missing",
    "upload.js": "Migrate",
    '"oauth migration"': "Migrate",
    "my notes.md": "Migrate",
    "": "Migrate",
  };
  for (const [target, goal] of Object.entries(goals))
    expect((await resume(target)).message, target).toContain(`restored "${goal}`);
  const refusals = {
    kangaroo: "No conversation here matches",
    "1234abcd": "has the id",
    "gone.md": "There is no file",
  };
  for (const [target, words] of Object.entries(refusals))
    expect((await resume(target)).answer).toMatchObject({ decision: "block", reason: expect.stringContaining(words) });
});

test("an id that the client knows works after Baton's state is lost, and an archive is pointed to", async () => {
  const { machine, saved, resume } = await withHistory();
  const archive = join(machine.root, "archive.md");
  await machine.baton(["export", "a1", "--output", archive]);
  rmSync(machine.state, { recursive: true });
  expect((await resume(saved.id)).context).toContain("OAuth is in.");
  rmSync(saved.path);
  const path = machine.write(join(machine.state, "archive", `${saved.id}.md`), machine.read(archive));
  expect((await resume("login migration")).context).toContain(path);
});

test("/handoff list shows the handoffs, without a turn", async () => {
  const { machine } = await withHistory();
  const { answer } = await slashCommand(machine, "list");
  expect(answer).toMatchObject({ continue: false, stopReason: expect.stringContaining("a1000000  Migrate the login") });
  expect(parseHandoffCommand("/handoff list the open bugs")).toEqual({ verb: "notes", rest: "list the open bugs" });
});

test("a user's own /handoff is left alone, and Baton's lines name /baton", async () => {
  const { machine } = await withHistory();
  const named = async () => /(\S+) resume a1/.exec((await machine.baton(["search", "login"])).stdout)[1];
  machine.write(".claude/skills/handoff/SKILL.md", SKILL);
  machine.write(".claude/skills/baton/SKILL.md", ALIAS_SKILL);
  expect(await named()).toBe("/handoff");
  machine.write(join(machine.home, ".claude/commands/handoff.md"), "Write HANDOFF.md");
  expect(await named()).toBe("/baton");
  expect((await slashCommand(machine, "resume login", { command_source: "userSettings" })).stdout).toBe("");
  const alias = { command_name: "baton", command_source: "projectSettings" };
  expect((await slashCommand(machine, "resume oauth", alias)).message).toContain("/baton resume");
});

test("a task that went on is loaded in its latest state, or that is named where it lacks a word", async () => {
  const { machine, saved, resume } = await withHistory();
  const later = conversation(machine, "d4");
  await slashCommand(machine, `resume ${saved.id}`, { session_id: later.id, transcript_path: later.path });
  await end(machine, later.user("Go on").edit("upload.js").reply("Finished."));
  expect((await resume("migrating the login to oauth")).context).toContain("Finished.");
  saved.user("Does Keycloak need a realm?").reply("No.");
  const { message, context } = await resume("oauth keycloak realm");
  expect(message).toContain("went on in a later conversation: /handoff resume d4000000");
  expect(context).toContain("search --in 'd4000000,a1000000' WORDS");
});

test("one wrong word is named; a match on few or vague words is offered but not loaded", async () => {
  const { machine, resume } = await withHistory();
  conversation(machine, "d4").user("Fix the flaky upload test");
  expect((await resume("flaky download")).message).toContain("It does not mention: download.");
  for (const words of ["kubernetes ingress certificate fix", "fix kubernetes", "flaky kubernetes ingress"]) {
    const { answer, context } = await resume(words);
    expect([context, answer.reason]).toEqual(["", expect.stringContaining("/handoff resume d4000000")]);
  }
});
