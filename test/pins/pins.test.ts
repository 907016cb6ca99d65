import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conversation, end, slashCommand } from "../search/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";

const HOST = "Staging is db-7.internal";
const listed = async (machine, options) => JSON.parse((await machine.baton(["pin", "--json"], options)).stdout);
const start = (machine, source = "startup", cwd = machine.project, more = {}) =>
  machine.hook("session-start", { source, ...more }, { cwd, env: { CLAUDE_PROJECT_DIR: cwd } });

test.each(COPY_RUNTIMES)(
  "every context of the project gets the pins, and no other project's, on %s",
  async (runtime) => {
    const machine = freshMachine({ runtime });
    const worktree = join(machine.root, "worktree");
    machine.git("worktree", "add", "-q", worktree);
    await machine.baton(["pin", HOST]);
    for (const source of ["startup", "clear", "compact", "resume"])
      expect((await start(machine, source)).context).toContain(HOST);
    expect((await start(machine, "startup", worktree)).context).toContain(HOST);
    expect((await start(machine, "startup", machine.home)).context).not.toContain(HOST);
  },
);

test("pins are added, listed and removed from the shell and from /handoff", async () => {
  const machine = freshMachine();
  await machine.baton(["pin", "Never", "push", "--force"]);
  expect((await slashCommand(machine, `pin ${HOST}`)).context).toContain(HOST);
  expect((await machine.baton(["pin", HOST])).stdout).toContain("pin 2 already");
  await machine.baton(["pin", "# 1.  keeps\n its \x1b[2Jtext"]);
  expect((await listed(machine)).pins).toEqual(["Never push --force", HOST, "# 1.  keeps its text"]);
  expect((await slashCommand(machine, "pin")).answer.stopReason).toContain(`  2  ${HOST}`);
  expect(await machine.baton(["unpin", "1", "4"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no pin "4"'),
  });
  await slashCommand(machine, "unpin 1, 3");
  expect((await machine.baton(["pin"])).stdout).toMatch(/24 of 1500 characters\):\n {2}1 {2}Staging.*\n$/);
  await machine.baton(["unpin", "--all"]);
  expect((await start(machine)).context).not.toContain("Pins");
});

test("a secret is never stored", async () => {
  const machine = freshMachine();
  expect((await machine.baton(["pin", "Use postgres://app:hunter2secret@db/shop"])).stdout).toContain(
    "secret was left out",
  );
  expect(machine.read((await listed(machine)).path)).toContain("- Use postgres://app:[redacted]@db/shop");
  machine.write(".gitignore", "config.py\n");
  machine.write("config.py", 'DB_PASSWORD = "Cf72queXq81pZw"\n');
  await machine.baton(["pin", "Use Cf72queXq81pZw on staging"]);
  expect(machine.read((await listed(machine)).path)).toContain("- Use [redacted] on staging");
});

test("full pins and a full handoff share one context, and a pin past the budget is refused", async () => {
  const machine = freshMachine();
  await machine.baton(["pin", "word ".repeat(299)]);
  expect(await machine.baton(["pin", HOST])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("1518 of 1500"),
  });
  const transcript = conversation(machine, "a1");
  for (let turn = 0; turn < 40; turn++)
    transcript.user(`Rule ${turn}: ${"text ".repeat(150)}`).reply("more ".repeat(500));
  const { context } = await start(machine, "compact", machine.project, {
    session_id: transcript.id,
    transcript_path: transcript.path,
  });
  expect(context).toMatch(/^# Pins.*(?:word ){298}.*# Handoff/s);
  expect(context.length).toBeGreaterThan(8000);
  expect(context.length).toBeLessThanOrEqual(10_000);
});

test("a file edited by hand reads the same, is never pruned, and says when it is too long", async () => {
  const machine = freshMachine();
  const { path } = await listed(machine);
  machine.write(path, `\uFEFF# Mine\r\n\r\n* ${HOST} \r\n\r\n2. Use pnpm\r\nNo bullet`);
  await machine.baton(["pin", "Added"]);
  utimesSync(path, 1, 1);
  await end(machine, conversation(machine, "a1").user("Hello"));
  expect((await listed(machine)).pins).toEqual([HOST, "Use pnpm", "No bullet", "Added"]);
  machine.write(path, `- ${"x ".repeat(900)}\n- ${HOST}\n`);
  const { context, message } = await start(machine);
  expect([context, message]).toEqual([expect.stringContaining(HOST), expect.stringContaining("only 1 of its 2 pins")]);
});

test("without git, a subfolder has its project's pins", async () => {
  const machine = freshMachine({ git: false });
  const cwd = join(machine.project, "sub");
  for (const folder of [cwd, join(machine.project, ".claude")]) mkdirSync(folder);
  await machine.baton(["pin", HOST], { cwd });
  for (const folder of [machine.project, cwd])
    expect((await start(machine, "startup", folder)).context).toContain(HOST);
});

test("a guess at a verb is not pinned", async () => {
  const machine = freshMachine();
  await machine.baton(["pin", "Remove debug logs before a commit"]);
  expect((await machine.baton(["pin", "list"])).stdout).toContain("1  Remove debug logs");
  expect((await machine.baton(["pin", "rm", "1"])).stderr).toContain("baton unpin NUMBER");
  expect((await slashCommand(machine, "pin list")).answer.stopReason).toContain("1  Remove debug logs");
  expect((await listed(machine)).pins).toHaveLength(1);
});
