import { existsSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const EXPORT = "Write the CSV export for invoices";
const OAUTH = "Migrate the login to OAuth";
const NOTES = "## Handoff notes\nDecided on streaming.";

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  async function working(options) {
    const machine = freshMachine({ runtime });
    const terminal = await Terminal.open(machine, options);
    await terminal.turn(EXPORT, "Done. Shall I add a header row?");
    return { machine, terminal };
  }

  async function handedOff() {
    const { machine, terminal } = await working();
    terminal.transcript.command("handoff");
    await terminal.stop(NOTES);
    await terminal.quit();
    return machine;
  }

  test("a bare answer after /clear keeps the question from before it", async () => {
    const { terminal } = await working();
    await terminal.clear();
    await terminal.turn("yes");
    expect((await terminal.clear()).context).toContain('(replying to "Shall I add a header row?") yes');
  });

  test("a follow-up that edits a file of an older task goes on with the newer one", async () => {
    for (const followUp of ["Wire it up", "Register the export in app.py", "Take theirs"]) {
      const terminal = await Terminal.open(freshMachine({ runtime }));
      terminal.transcript.user("Add retries. Add no dependency").edit("upload.py").edit("app.py").reply("Done.");
      await terminal.clear();
      terminal.transcript.user(`New task: ${EXPORT}. Never round amounts`).edit("export.py").reply("Written.");
      await terminal.clear();
      terminal.transcript.user(followUp).edit("app.py").reply("Done.");
      const { context } = await terminal.clear();
      expect(context, followUp).toContain("Never round amounts");
      expect(context, followUp).not.toContain("Add no dependency");
    }
  });

  test("a quiet commit is listed by its message, unless there was nothing to commit", async () => {
    const { terminal } = await working();
    terminal.transcript.call("Bash", { command: 'git add . && git commit -qm "Stream the rows" && git status -s' }, "");
    terminal.transcript.call("Bash", { command: "git commit -qam 'Empty'; true" }, "nothing to commit");
    const heredoc = `git commit -q -m "$(cat <<'EOF'\nCap the rows\n\nThey filled the disk.\nEOF\n)" && git status -s`;
    terminal.transcript.call("Bash", { command: heredoc }, "");
    const { context } = await terminal.clear();
    expect(/## Commits made\n\n(.*?)(?:\n\n|$)/s.exec(context)?.[1]).toBe("- Stream the rows\n- Cap the rows");
  });

  test("going back to the files of a task that was set aside brings its rules back", async () => {
    const terminal = await Terminal.open(freshMachine({ runtime }));
    const work = (prompt, file) => {
      terminal.transcript.user(prompt).edit(file).reply("Done.");
      return terminal.clear();
    };
    await work(`${EXPORT}. Never round amounts`, "export.ts");
    expect((await work(OAUTH, "auth.ts")).context).not.toContain("Never round");
    const { context } = await work("Add the totals row", "export.ts");
    expect(context).toMatch(/Never round amounts.*set aside\n\n- Migrate the login to OAuth \(handoff \w+\)$/s);
    terminal.transcript.user("ok, back to the OAuth login").reply("Done.");
    expect((await terminal.clear()).context).toContain(`Original request\n\n> ${OAUTH}`);
    expect((await work("New task: log each request", "export.ts")).context).not.toContain("Never round");
  });

  test("a value that has since become a known secret is hidden in a stored handoff", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await Terminal.open(machine);
    const value = "Zq8vN3xLk29TbW7mRc4Y";
    await terminal.turn(`Try ${value} in the sandbox`);
    await terminal.quit();
    const shown = async () =>
      (await Promise.all([["show"], ["show", "--injected"], ["list"]].map((args) => machine.baton(args)))).map(
        ({ stdout }) => stdout.includes(value),
      );
    expect(await shown()).toEqual([true, true, true]);
    machine.write(".env", `VENDOR_KEY=${value}\n`);
    expect(await shown()).toEqual([false, false, false]);
  });

  test("a file that sed left as it was is not listed as edited", async () => {
    const { machine, terminal } = await working();
    for (const file of ["same.py", "changed.py"]) machine.write(file, "a");
    machine.commit("Add");
    machine.write("changed.py", "b");
    terminal.transcript.call("Bash", { command: "sed -i s/x/y/ same.py changed.py" });
    expect((await terminal.clear()).context).toContain("## Files edited\n\n- changed.py\n\n");
  });

  test("a failure is marked once anyone has changed the code, also in a later context", async () => {
    const { machine, terminal } = await working();
    terminal.transcript.edit(machine.write("tax.py", "a")).fail("pytest", "FAILED test_vat");
    expect((await terminal.clear()).context).toMatch(/test_vat\n\n/);
    await terminal.turn("carry on");
    machine.write("tax.py", "b");
    expect((await terminal.clear()).context).toContain("test_vat\n  (not run again after later edits)");
    terminal.transcript.user("carry on").fail("pytest", "FAILED test_vat");
    await Bun.sleep(20);
    machine.git("switch", "-qc", "other");
    expect((await terminal.clear()).context).toContain("test_vat\n  (not run again after later edits)");
  });

  test("a test that passed is marked once the code is changed from outside, as by an undo", async () => {
    const { machine, terminal } = await working();
    terminal.transcript.edit(machine.write("tax.py", "a"));
    await Bun.sleep(20);
    terminal.transcript.call("Bash", { command: "pytest" }).reply("Done.");
    expect((await terminal.clear()).context).toMatch(/- pytest$/m);
    terminal.transcript.user("carry on").call("Bash", { command: "pytest" }).reply("Done.");
    await Bun.sleep(20);
    machine.write("tax.py", "b");
    expect((await terminal.clear()).context).toContain("- pytest  # not run since the last edits");
  });

  test.each([
    [
      "git commit --amend -m 'Round the tax'",
      "[main 2222222] Round the tax",
      ["0000000 First", "2222222 Round the tax"],
    ],
    ["git reset --soft HEAD~2 && git commit -qm Rounding", "", ["Rounding"]],
    ["git reset HEAD^ --hard", "", ["0000000 First"]],
    ["git reset HEAD~1 -- a.js", "", ["0000000 First", "1111111 Round tax"]],
  ])("after %s, the commits that are left are listed", async (command, output, expected) => {
    const { terminal } = await working();
    terminal.transcript
      .call("Bash", { command: "git commit -m First" }, "[main 0000000] First")
      .call("Bash", { command: "git commit -m 'Round tax'" }, "[main 1111111] Round tax")
      .call("Bash", { command }, output);
    const { context } = await terminal.clear();
    expect(/## Commits made\n\n((?:- .*\n?)+)/.exec(context)[1].match(/(?<=^- ).*/gm)).toEqual(expected);
  });

  test.each([
    [["git commit -qam wip && npm test && git reset --soft HEAD~1"]],
    [["git merge topic", "git reset --hard HEAD~1"]],
    [["git branch feature", "git reset --hard HEAD~1"]],
    [["git checkout main && git reset --hard HEAD~1"]],
    [["cd ../other && git commit -q --amend -m Other"]],
    [["git commit -q -F message.txt", "git reset HEAD^"]],
    [["git reset --keep HEAD~1; git status"]],
    [['echo "to undo: git stash; git reset --hard HEAD~1; git stash pop"']],
  ])("a commit that may outlast %j stays listed", async (commands) => {
    const { terminal } = await working();
    terminal.transcript.call("Bash", { command: "git commit -m 'Real work'" }, "[feat 1111111] Real work");
    for (const command of commands) terminal.transcript.call("Bash", { command }, "");
    expect((await terminal.clear()).context).toContain("- 1111111 Real work");
  });

  async function losingDraftDuring(command, durationMs = 0) {
    const { machine, terminal } = await working();
    machine.write("draft.txt", "A day of work");
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: "toolu_1" };
    await terminal.fire("pre-tool-use", call);
    rmSync(join(machine.project, "draft.txt"));
    await Bun.sleep(durationMs);
    await terminal.fire("post-tool-batch", { tool_calls: [call] });
    terminal.transcript.call("Bash", call.tool_input).call("Bash", { command: "sh build.sh" });
    return terminal;
  }

  test("a slow command during which work was lost is not recommended, nor blamed as a fact", async () => {
    const terminal = await losingDraftDuring("make test", 3100);
    const { context } = await terminal.clear();
    expect(context).toMatch(/or through something else: make test\n\n## Commands that worked\n\n- sh build.sh$/);
  });

  test("a script that destroyed work is no command that worked", async () => {
    const terminal = await losingDraftDuring("sh tidy.sh");
    const lossy = terminal.id;
    const { context } = await terminal.clear();
    expect(context).toMatch(/destroyed work when it was run: sh tidy.sh\n\n## Commands that worked\n\n- sh build.sh$/);
    const command = { command_name: "handoff", command_args: `resume ${lossy}`, prompt: "" };
    expect((await terminal.fire("user-prompt-expansion", command)).context).toMatch(/deleted draft.txt.*baton undo/);
  });

  test("the files in use are the project's own, by their paths from its top", async () => {
    const { machine, terminal } = await working();
    for (const file of ["api/test/a.test.js", "api/src/delay.js", ".claude/hooks/baton/lib/core.js"])
      machine.write(file, "");
    const hits = '.claude/hooks/baton/lib/core.js:1:function delayJit() {\napi/src/delay.js:1:import "../lib/x.js"';
    terminal.transcript
      .call("Bash", { command: "cd api && node --test test/a.test.js" })
      .call("Grep", { pattern: "delay" }, hits);
    terminal.transcript.reply("See old/gone.js.");
    const { context } = await terminal.clear();
    expect(context).toMatch(/## Other files in use\n\n- api.test.a.test.js\n- api.src.delay.js(\n\n|$)/);
    expect(context).not.toContain("delayJit");
  });

  test("inherited notes do not keep a handoff from being pruned", async () => {
    const { machine, terminal } = await working();
    await terminal.turn("Write notes", NOTES);
    const paths = [terminal.handoffPath];
    await terminal.clear();
    await terminal.turn("carry on");
    paths.push(terminal.handoffPath);
    await terminal.clear();
    expect(machine.read(paths[1])).toContain("Decided on streaming");
    for (const path of paths) utimesSync(path, 1, 1);
    await terminal.quit();
    expect(paths.map(existsSync)).toEqual([true, false]);
  });

  test("work that crashed comes before an offer that was passed over, which still waits", async () => {
    const machine = await handedOff();
    const other = await Terminal.open(machine);
    await other.turn(OAUTH);
    await other.crash();
    const rescuer = await Terminal.open(machine);
    expect(rescuer.started.context).toContain(`> ${OAUTH}`);
    await rescuer.turn("carry on");
    await rescuer.quit();
    expect((await Terminal.open(machine)).started.context).toContain("Decided on streaming");
  });

  test("in the desktop app, an end and a fresh start are a clear", async () => {
    const desktop = { env: { CLAUDE_CODE_ENTRYPOINT: "claude-desktop" } };
    const { machine, terminal } = await working(desktop);
    const clear = async (old, options) => {
      await old.end("other");
      await old.crash();
      return Terminal.open(machine, options);
    };
    const second = await clear(terminal, desktop);
    expect(second.started.context).toMatch(/before \/clear.*CSV export/s);
    const third = await clear(second, desktop);
    expect(third.started.stdout).toBe("");
    await third.turn(OAUTH);
    expect((await clear(third)).started.context).toBe("");
  });

  test("a client in another pid namespace is only mentioned, and stays open", async () => {
    const { machine, terminal } = await working();
    const record = join(machine.state, "sessions", `${terminal.id}.json`);
    machine.write(record, machine.read(record).replace(/pid:\[\d/, "pid:[0"));
    await terminal.crash();
    const { started } = await Terminal.open(machine);
    expect(started).toMatchObject({ context: "", message: expect.stringContaining(`handoff of "${EXPORT}"`) });
    expect(machine.read(record)).not.toContain("crash");
  });

  test("escape sequences in a file's name reach neither the terminal nor the model", async () => {
    const { machine, terminal } = await working();
    terminal.transcript.edit(machine.write("a\x1b]0;title\x07\x9b2J\nb.ts", "x"));
    const { context } = await terminal.clear();
    const outputs = await Promise.all(
      [["show"], ["show", "--json"], ["list"], ["export"]].map((args) => machine.baton(args)),
    );
    expect(context).toContain("- a\ufffd]0;title\ufffd\ufffd2J\ufffdb.ts");
    expect(context).toContain("The listed files are as they were");
    for (const text of [context, ...outputs.map(({ stdout }) => stdout)]) expect(text).toMatch(/^(?:\P{Cc}|\n)+$/u);
  });

  test("the test gate's last result is a failing command until it passes", async () => {
    const machine = freshMachine({ runtime });
    machine.write(join(machine.home, ".claude/baton.json"), { gate: { command: "sh ./go" } });
    machine.write("go", "test -f mended || { echo 'Error: the total is wrong'; exit 1; }");
    const terminal = await Terminal.open(machine);
    terminal.transcript.user(EXPORT).edit(machine.write("a.ts", "x"));
    await terminal.stop("Done.");
    machine.write("a.ts", "changed by hand");
    expect((await terminal.clear()).context).toMatch(
      /Failing commands\n\n- \$ sh .\/go {2}# the test gate\n.*total is wrong.*not run again/s,
    );
    terminal.transcript.user("carry on").edit(machine.write("mended", "x"));
    await terminal.stop("Done.");
    const { context } = await terminal.clear();
    expect(context).toContain("Commands that worked\n\n- sh ./go  # the test gate");
    expect(context).not.toContain("Failing");
  });
});

test("what is typed at a refusal does not name the task", async () => {
  const terminal = await Terminal.open(freshMachine());
  terminal.transcript.user("clean up").refuse("Bash", { command: "./clean" }, "No, just run the billing tests");
  await terminal.stop("Done.");
  const { message, context } = await terminal.clear();
  expect(message).toContain('Baton restored "clean up"');
  expect(context).toContain("No, just run the billing tests");
});
