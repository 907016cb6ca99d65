import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

describe.each(RUNTIMES)("on %s", (runtime) => {
  async function conversation(machine, prompt, reply, options) {
    const terminal = await Terminal.open(machine, options);
    await terminal.turn(prompt, reply);
    return terminal;
  }
  const json = async (machine, ...args) => JSON.parse((await machine.baton([...args, "--json"])).stdout);

  test("list shows this project's handoffs, newest first, and whether each terminal is open", async () => {
    const machine = freshMachine({ runtime });
    expect((await machine.baton(["list"])).stdout).toContain("No handoffs for");
    const closed = await conversation(machine, "Work on ALPHA billing");
    await closed.quit();
    const open = await conversation(machine, "Work on BRAVO search");
    await (await conversation(machine, "Elsewhere entirely", "Done.", { cwd: machine.bin })).crash();
    await Terminal.open(machine);

    expect((await machine.baton(["list"])).stdout.split("\n").map((line) => line.split(/ {2,}/))).toEqual([
      ["ID", "ACTIVE", "BRANCH", "TERMINAL", "GOAL"],
      [open.id.slice(0, 8), "less than a minute ago", "main", "open", "Work on BRAVO search"],
      [closed.id.slice(0, 8), "less than a minute ago", "main", "closed", "Work on ALPHA billing"],
      [""],
    ]);
    machine.write(join(machine.state, "handoffs/broken.md"), "oops");
    expect(await json(machine, "list", "--all")).toMatchObject([
      { goal: "Elsewhere entirely", open: false },
      { id: open.id },
      { id: closed.id },
      { id: "broken", problem: expect.stringContaining("header") },
    ]);
    expect((await machine.baton(["list", "--limit", "1"])).stdout).toContain("There are more");
  });

  test("show gives the latest here, an id, exactly what is injected, or any transcript", async () => {
    const machine = freshMachine({ runtime });
    const first = await conversation(machine, "Work on ALPHA billing");
    const { transcript, id } = first;
    await conversation(machine, "Work on BRAVO search");
    expect((await machine.baton(["show"])).stdout).toMatch(/^---\nbaton: 2\n.*BRAVO/s);
    expect((await json(machine, "show", id.slice(0, 6))).sections[0]).toEqual({
      title: "Original request",
      items: ["Work on ALPHA billing"],
    });
    const { injected } = await json(machine, "show", id, "--injected");
    expect(injected).toBe((await first.clear()).context);
    expect(await machine.baton(["show", "zz"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('No handoff has the id "zz"'),
    });

    const bare = freshMachine({ runtime });
    expect((await bare.baton(["show", "--transcript", transcript.path])).stdout).toContain("> Work on ALPHA billing");
    expect(existsSync(bare.state)).toBe(false);
  });

  test("an edit survives later saves and is what the next context gets", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await conversation(machine, "Work on ALPHA billing");
    const editor = machine.write(
      join(machine.bin, "my editor"),
      `#!/bin/sh\nsed "$1" "$2" > "$2.new" && mv "$2.new" "$2"\n`,
    );
    expect((await machine.baton(["edit"], { env: { EDITOR: `'${editor}' s/ALPHA/OMEGA/` } })).code).toBe(0);
    await terminal.turn("One more thing");
    await terminal.compact();
    const { context } = await terminal.clear();
    expect(context).toMatch(/One more thing.*OMEGA/s);
    expect(context).not.toContain("ALPHA");
    const broken = await machine.baton(["edit"], { env: { EDITOR: `'${editor}' 1d` } });
    expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining("header") });
  });

  test("an edit or a drop just after /clear reaches the contexts that follow", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await conversation(machine, "Work on ALPHA billing");
    const { handoffPath, id } = terminal;
    await terminal.clear();
    await Bun.sleep(20);
    machine.write(handoffPath, machine.read(handoffPath).replace("ALPHA", "OMEGA"));
    await terminal.turn("One more thing");
    expect((await terminal.compact()).context.match(/ALPHA|OMEGA/g)).toEqual(["OMEGA"]);
    await machine.baton(["drop", id]);
    expect((await terminal.clear()).context).toMatch(/## Original request\n\n> One more thing/);
  });

  test("a dropped handoff is not restored", async () => {
    const machine = freshMachine({ runtime });
    const terminal = await conversation(machine, "Work on ALPHA billing");
    await terminal.crash();
    expect((await machine.baton(["drop"])).stdout).toBe(`Dropped ${terminal.id}.\n`);
    expect((await Terminal.open(machine)).started.stdout).toBe("");
    expect((await machine.baton(["drop"])).code).toBe(1);
  });

  test("old automatic handoffs are pruned, and those with notes, edits or damage are not", async () => {
    const machine = freshMachine({ runtime });
    const replies = ["Done.", "## Handoff notes\nKeep.", "To be edited.", "To be damaged."];
    const terminals = await Promise.all(replies.map((reply) => conversation(machine, "Work on ALPHA billing", reply)));
    await Promise.all(terminals.map((terminal) => terminal.quit()));
    const paths = terminals.map(({ handoffPath }) => handoffPath);
    machine.write(paths[2], machine.read(paths[2]).replace("To be edited", "Edited"));
    machine.write(paths[3], "damaged");
    const afterDays = async (days) => {
      const then = new Date(Date.now() - days * 86_400_000);
      for (const file of machine.files(machine.state)) utimesSync(file, then, then);
      await (await Terminal.open(machine)).quit();
      return paths.map(existsSync);
    };
    expect(await afterDays(29)).toEqual([true, true, true, true]);
    machine.write(join(machine.home, ".claude/baton.json"), { handoff: { keepDays: 40 } });
    expect(await afterDays(39)).toEqual([true, true, true, true]);
    expect(await afterDays(41)).toEqual([false, true, true, true]);
    expect(await json(machine, "list")).toHaveLength(3);
  });

  test("export folds tool calls, redacts, leaves out rewound turns, and keeps text as text", async () => {
    const machine = freshMachine({ runtime });
    const hostile = "</details>\n````\n<script>alert(1)</script>";
    const terminal = await conversation(
      machine,
      `Look: ${hostile}`,
      `Use \`<b>\`, not <i>. ![x](http://a/b)\n- \`\`\`\n\n${hostile}`,
    );
    terminal.transcript.rewound((t) => t.user("WRONG").reply("WRONG")).user("Log in with password=hunter22");
    terminal.transcript
      .fail("cat <x>", hostile)
      .queue("enqueue", "Meanwhile")
      .queue("remove")
      .reply("[a](javascript:x)")
      .reply("[a](x`y) <img src=x> `")
      .reply("```\nopen")
      .reply("The end.");
    const { stdout } = await machine.baton(["export"]);
    const html = Bun.markdown.html(stdout);
    expect(html.match(/<\/?(?:details|script|i|img|x)\b/g)).toEqual(["<details", "</details"]);
    expect(html).toContain("<summary>Bash: cat &lt;x&gt; (failed)</summary>");
    expect(html).not.toContain("<a ");
    expect(html).toMatch(/&lt;b&gt;.*password=\[redacted\].*Meanwhile.*<p>The end\.<\/p>/s);
    expect(stdout).not.toContain("WRONG");
  });

  test.each([1, 600])("a conversation of %i large steps is archived when it ends, if that is on", async (steps) => {
    const machine = freshMachine({ runtime });
    const terminal = await conversation(machine, "Work on ALPHA billing");
    for (let n = 0; n < steps; n++) terminal.transcript.call("Read", { file_path: "a" }, "line\n".repeat(2000));
    terminal.transcript.reply("The end.");
    const archive = join(machine.state, "archive", `${terminal.id}.md`);
    await terminal.end("other");
    expect(existsSync(archive)).toBe(false);
    machine.write(join(machine.home, ".claude/baton.json"), { handoff: { archive: true } });
    await terminal.end("other");
    await eventually("the archive", () => existsSync(archive));
    expect(machine.read(archive)).toMatch(/^# Conversation\n.*ALPHA.*The end\.\n$/s);
  });
});
