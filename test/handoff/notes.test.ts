import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { splitNotes } from "../../lib/handoff/notes/text.ts";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const GOAL = "Work on ALPHA billing";
const NOTES = "## Handoff notes\nDecided on SQLite.";

test.each([
  "## Handoff notes",
  "# HANDOFF NOTES:",
  "### **Handoff Notes**",
  "**Handoff notes**",
  "## 📝 Handoff notes",
  "Handoff notes\n---",
  "## Handoff notes (billing)",
])("%j is the heading", (heading) =>
  expect(splitNotes(`Sure.\r\n${heading}\r\nText`)).toEqual({ before: "Sure.", notes: "Text" }),
);

test.each([
  "See the handoff notes\nText",
  "**Handoff notes** - written at 50%\nText",
  "```\n## Handoff notes\nText\n```",
  "## Handoff notes are broken\nText",
  "## Handoff notes",
])("%j holds no notes", (reply) => expect(splitNotes(reply)).toBeUndefined());

test.each([
  "Handoff notes:\nText",
  "## Handoff notes for the next session\nText",
  "**Handoff notes:** Text",
  "```markdown\n## Handoff notes\nText\n```",
])("%j holds notes only when they were asked for", (reply) => {
  expect([splitNotes(reply), splitNotes(reply, true)?.notes]).toEqual([undefined, "Text"]);
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  async function opened({ config, settings, env } = {}) {
    const machine = freshMachine({ runtime });
    if (config) machine.write(join(machine.home, ".claude/baton.json"), { handoff: config });
    if (settings) machine.write(".claude/settings.local.json", settings);
    const terminal = await Terminal.open(machine, { env });
    /** What Stop asks after a turn that ends with this many tokens in the context. */
    const at = async (tokens, fields) => {
      terminal.transcript.tokens = tokens;
      return (await terminal.turn(GOAL, "The real reply.", fields)).context;
    };
    return { machine, terminal, at };
  }
  const window = (context_window_size) => ({ context_window: { context_window_size } });

  test("asks once at half the usable window and once near compaction, however it is ignored", async () => {
    const { terminal, at } = await opened();
    expect(await at(199_000)).toBe("");
    expect(await at(201_000)).toMatch(/^Context 50% full\..{1,20}"## Handoff notes".{1,45}$/);
    expect((await terminal.stop("No.", { stop_hook_active: true })).stdout).toBe("");
    expect([await at(250_000), await at(329_000)]).toEqual(["", ""]);
    expect(await at(331_000)).toContain("83%");
    expect((await terminal.stop("Still no.", { stop_hook_active: true })).stdout).toBe("");
    expect((await terminal.fire("stop", { last_assistant_message: "Still no." })).stdout).toBe("");
    expect((await terminal.clear()).context).toContain("## Last reply\n\n> The real reply.");
  });

  test.each([
    ["a 200,000 window", {}, window(200_000), 100_000],
    ["an unknown window", {}, { context_window: undefined }, 100_000],
    ["a percentage", { config: { notesAt: "25%" } }, {}, 100_000],
    ["tokens", { config: { notesAt: 60_000 } }, {}, 60_000],
    ["tokens beyond compaction", { config: { notesAt: "900k" } }, {}, 330_300],
    ["the client's variable", { env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "300000" } }, {}, 150_000],
    ["the client's setting", { settings: { autoCompactWindow: 1e6 } }, {}, 500_000],
    ["compaction turned off", { env: { DISABLE_AUTO_COMPACT: "1" } }, {}, 500_000],
  ])("the threshold follows %s", async (name, options, fields, threshold) => {
    const { at } = await opened(options);
    expect(await at(threshold - 1, fields)).toBe("");
    const request = await at(threshold, fields);
    expect(request).toContain("Handoff notes");
    expect(request.includes("%")).toBe(name !== "an unknown window");
  });

  test("never asks when turned off, unattended, or while background tasks run", async () => {
    expect(await (await opened({ config: { notesAt: "off" } })).at(350_000)).toBe("");
    expect(await (await opened({ env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } })).at(350_000)).toBe("");
    const { at } = await opened();
    expect(
      await at(250_000, { background_tasks: [{ id: "a", type: "subagent", status: "running", description: "d" }] }),
    ).toBe("");
    expect(
      await at(250_000, { background_tasks: [{ id: "a", type: "subagent", status: "completed", description: "d" }] }),
    ).toContain("Handoff notes");
  });

  test("usage from before a compaction is stale, and the new context is asked afresh", async () => {
    const { terminal, at } = await opened();
    await at(360_000, { background_tasks: [{ id: "a", type: "shell", status: "running", description: "d" }] });
    await terminal.compact();
    expect((await terminal.fire("stop", { last_assistant_message: "Not on disk yet.", ...window(1e6) })).stdout).toBe(
      "",
    );
    expect(await at(210_000)).toContain("Handoff notes");
  });

  test("notes are saved from the payload, lead the handoff, and carry over until newer ones come", async () => {
    const { machine, terminal, at } = await opened();
    await at(210_000);
    const reply = `Here they are.\n${NOTES}`;
    const { message, context } = await terminal.fire("stop", { last_assistant_message: reply, stop_hook_active: true });
    expect({ message, context }).toEqual({ message: expect.stringContaining("/clear is safe"), context: "" });
    expect(machine.read(terminal.handoffPath)).toMatch(
      /# Handoff\n\n## Notes\n\n> \(written [\d-]+ [\d:]+ UTC\)\n> Decided on SQLite\..*> The real reply\./s,
    );

    terminal.transcript.reply(reply).user("Now the export").edit("export.ts");
    expect((await terminal.clear()).context).toMatch(
      /\(after the notes\) Now the export.*written less than a minute ago.*Decided on SQLite.*\(after the notes\) export.ts/s,
    );
    await terminal.turn("Carry on");
    expect((await terminal.clear()).context).toMatch(
      /\(after the notes\) Carry on.*from an earlier context.*Decided on SQLite/s,
    );
    await terminal.turn("Wrap up", "## Handoff notes\nSwitched to Postgres.");
    const latest = (await terminal.clear()).context;
    expect(latest).toContain("Switched to Postgres");
    expect(latest).not.toMatch(/SQLite|after the notes/);
  });

  test("/handoff goes to the next fresh start in that worktree, once", async () => {
    const { machine, terminal, at } = await opened();
    await at(5000);
    terminal.transcript.command("handoff", "the schema");
    expect((await terminal.stop(NOTES)).message).toContain("the next fresh start here picks it up");
    await terminal.quit();
    const { context } = (await Terminal.open(machine)).started;
    expect(context).toMatch(/Decided on SQLite.*ALPHA.*The real reply/s);
    expect(context).not.toContain("/handoff the");
    expect((await Terminal.open(machine)).started.context).toBe("");
  });

  test("/handoff resume loads by id or from a file sent from elsewhere, and the work carries on", async () => {
    const { machine, terminal, at } = await opened();
    await at(5000);
    await terminal.quit();
    const resume = (where, target) =>
      where.fire("user-prompt-expansion", { command_name: "handoff", command_args: `resume ${target}`, prompt: "" });
    const next = await Terminal.open(machine);
    for (const target of ["", terminal.id.slice(0, 6)]) expect((await resume(next, target)).context).toContain(GOAL);
    expect((await resume(next, "nope")).answer).toMatchObject({
      decision: "block",
      reason: expect.stringContaining('"nope"'),
    });

    const busy = await Terminal.open(machine);
    await busy.turn("Work on BRAVO search");
    await busy.clear();
    await resume(busy, terminal.id);
    await busy.turn("Continue");
    expect((await busy.clear()).context).toMatch(/> Work on ALPHA.*set aside\n\n- Work on BRAVO/s);

    const teammate = await Terminal.open(freshMachine({ runtime }));
    teammate.machine.write(
      "from a friend.md",
      `\uFEFF${machine.read(terminal.handoffPath)}\nMy password: hunter22\n`.replaceAll("\n", "\r\n"),
    );
    machine.remove();
    const { context } = await resume(teammate, "from a friend.md");
    expect(context).toMatch(/ALPHA.*My password: \[redacted\]/s);
    await teammate.turn("Continue");
    expect((await teammate.clear()).context).toContain(GOAL);
  });
});
