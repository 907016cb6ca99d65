import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const WINDOW = { size: 400_000, compactsAt: 367_000 };

async function working(options) {
  const machine = freshMachine(options);
  const terminal = await Terminal.open(machine);
  onTestFinished(() => void terminal.client.kill());
  terminal.transcript.user("Port the parser to Rust.").edit("early.rs");
  const ask = async (name, request) => {
    const input = JSON.stringify({ ...request, event: terminal.payload() });
    const { code, stdout, stderr } = await machine.baton(["autopilot", name], { input, env: terminal.env });
    return code === 0 ? JSON.parse(stdout) : { error: stderr };
  };
  const save = (text, more) => ask("save", { notes: `## Handoff notes\n${text}`, tokens: 250_000, ...more });
  return { machine, terminal, ask, save };
}

test.each(RUNTIMES)("on %s, notes outlast a lost checkpoint, and later work is marked as later", async (runtime) => {
  const { machine, terminal, save } = await working({ runtime });
  expect((await save("Chose nom.")).line).toContain(`/resume ${terminal.id}`);
  terminal.transcript.edit("late.rs");
  rmSync(join(machine.state, "checkpoints"), { recursive: true });
  const { context } = await terminal.clear();
  expect(context).toContain("> Chose nom.");
  expect(context).toMatch(/- early\.rs.*\n- \(after the notes\) late\.rs/);
});

test("secrets in the notes are stored nowhere", async () => {
  const { machine, save } = await working();
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  await save(`Pushed with ${token} to the mirror.`);
  const stored = machine
    .files(machine.state)
    .map((path) => machine.read(path))
    .join();
  expect(stored).toContain("to the mirror");
  expect(stored).not.toContain(token);
});

test("notes with headings, quotes, fences and CRLF are read back from the file", async () => {
  const { save } = await working();
  expect(await save("### Goal\r\n\r\n> a quote  \r\n\r\n```md\n## Files edited\n```\n\t- done\n---\n")).toHaveProperty(
    "line",
  );
});

test("notes that Claude writes later in the conversation replace them", async () => {
  const { terminal, save } = await working();
  await save("Chose nom.");
  await terminal.turn("Try pest.", "## Handoff notes\nChose pest.");
  const { context } = await terminal.clear();
  expect([context.includes("Chose pest."), context.includes("Chose nom.")]).toEqual([true, false]);
});

test("notes of a rewound branch are dropped", async () => {
  const { terminal, save } = await working();
  await terminal.stop("Started.");
  const { leaf } = terminal.transcript;
  terminal.transcript.user("Try nom.").edit("nom.rs");
  await save("Chose nom.");
  terminal.transcript.leaf = leaf;
  await terminal.turn("Try pest.");
  const { context } = await terminal.clear();
  expect([context.includes("Try pest."), context.includes("nom")]).toEqual([true, false]);
});

test("a handoff that cannot be read is left alone, and the failure is logged", async () => {
  const { machine, terminal, save } = await working();
  machine.write(terminal.handoffPath, "my own text");
  expect((await save("Chose nom.")).error).toContain("cannot be read");
  expect(machine.read(terminal.handoffPath)).toBe("my own text");
  expect(machine.read(join(machine.state, "log.jsonl"))).toContain("cannot be read");
});

test("a background task that only the client knows of holds the handoff, and the next request for notes", async () => {
  const { ask, save } = await working();
  expect(await ask("check", { isMidTurn: true })).toHaveProperty("notesRequest");
  const tasks = [{ id: "b1", type: "subagent", status: "running", description: "Review" }];
  expect(await save("Chose nom.", { tasks })).toEqual({ hold: "background" });
  expect(await ask("check", { isMidTurn: true })).toEqual({ hold: "background" });
});

test("a project may lower the number of handoffs, but needs trust to raise it", async () => {
  const { machine, ask } = await working();
  expect(await ask("limits", { window: WINDOW })).toEqual({ thresholds: [200_000, 330_300], maxHandoffs: 10 });
  for (const [wanted, given] of [
    [3, 3],
    [500, 10],
  ]) {
    machine.write(".claude/baton.json", { autopilot: { maxHandoffs: wanted } });
    expect((await ask("limits", { window: WINDOW })).maxHandoffs).toBe(given);
  }
});

test("Stop asks for notes unless this very client has the mod", async () => {
  const asked = [];
  for (const owner of [(pid) => pid, () => "1"]) {
    const { terminal } = await working();
    terminal.env.BATON_AUTOPILOT = owner(terminal.env.CLAUDE_PID);
    terminal.transcript.tokens = 250_000;
    asked.push((await terminal.stop("Done.")).context.includes("Handoff notes"));
  }
  expect(asked).toEqual([false, true]);
});

test.each([[[]], [["save"]]])("typed by a person as %j, it says what it is for", async (args) => {
  const { code, stderr } = await freshMachine({ git: false }).baton(["autopilot", ...args]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("autopilot mod")]);
});
