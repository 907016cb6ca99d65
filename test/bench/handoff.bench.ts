import { randomUUID } from "node:crypto";
import { copyFileSync, linkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Terminal } from "../support/terminal.ts";
import { growConversation } from "./conversation.ts";
import { commandStep, hookStep, installedMachine, relayStep, scriptStep } from "./measure.ts";

const PARSE_ONLY = (path) => `
  const file = await (await import("node:fs/promises")).readFile(${JSON.stringify(path)}, "utf8");
  for (const line of file.split("\\n")) if (line) JSON.parse(line);`;
const STOP = { last_assistant_message: "Done.", background_tasks: [], context_window: { context_window_size: 1e6 } };

async function conversationOf(megabytes, runtime, keep) {
  const machine = keep(await installedMachine(runtime));
  const terminal = await Terminal.open(machine);
  terminal.client.unref();
  growConversation(terminal.transcript, megabytes * 1e6);
  await terminal.stop("Done.");
  const step = (script, fields, expect) => ({
    ...hookStep(machine, script, terminal.payload(fields), terminal.env),
    expect,
  });
  const forget = () => rmSync(join(machine.state, "checkpoints"), { recursive: true, force: true });
  // Each round finds the state as the last Stop left it: the conversation is open, is this terminal's, and has no file.
  const records = ["sessions", "terminals"].flatMap((folder) => machine.files(join(machine.state, folder)));
  const atStop = records.map((path) => [path, machine.read(path)]);
  const clear = () => {
    for (const [path, text] of atStop) machine.write(path, text);
    rmSync(terminal.handoffPath, { force: true });
    return [
      step("session-end", { reason: "clear" }),
      step("session-start", { source: "clear", session_id: randomUUID() }, /Original request/),
    ];
  };
  const stop = (command) => () => {
    terminal.transcript.user(`Now the next part, ${randomUUID().slice(0, 8)}`).edit("src/next.ts");
    if (command) terminal.transcript.call("Bash", { command });
    terminal.transcript.reply("Done.");
    return [step("stop", STOP, /^$/)];
  };
  return { machine, terminal, step, forget, clear, stop };
}

/** Under a second name, or the other cases would find their conversation rewound. */
function rewindOf({ machine, terminal }) {
  const transcript_path = join(machine.root, "rewound.jsonl");
  linkSync(terminal.transcript.path, transcript_path);
  return () => [relayStep(machine, { moment: "rewind", transcript_path })];
}

/** Copies of one real handoff, each with its line in the journal. */
async function storeOf(count, runtime, keep) {
  const { machine, terminal, step } = await conversationOf(0.1, runtime, keep);
  await terminal.quit();
  const journal = join(machine.state, "journal");
  const line = `\n${machine.read(journal).split("\n").at(-1)}`;
  const ids = Array.from({ length: count - 1 }, () => randomUUID());
  for (const id of ids) copyFileSync(terminal.handoffPath, terminal.handoffPath.replace(terminal.id, id));
  const lines = ids.map((id) => line.replace(terminal.id, id)).join("") + line;
  const start = () => {
    machine.write(journal, lines);
    return [step("session-start", { source: "startup", session_id: randomUUID() }, /has a handoff/)];
  };
  return { start, list: () => [{ ...commandStep(machine, "list"), expect: /closed/ }] };
}

export async function cases(runtime, keep) {
  const [small, large, cold] = [
    await conversationOf(1, runtime, keep),
    await conversationOf(100, runtime, keep),
    await conversationOf(1, runtime, keep),
  ];
  const [few, many] = [await storeOf(5, runtime, keep), await storeOf(5000, runtime, keep)];
  const parseOnly = scriptStep(large.machine, "parse.ts", PARSE_ONLY(large.terminal.transcript.path));
  const afresh = (conversation, steps) => () => {
    conversation.forget();
    return steps();
  };
  const command =
    ({ machine, terminal }, name) =>
    () => [commandStep(machine, name, terminal.id)];
  const compaction = () => [
    small.step("pre-compact", {}),
    small.step("session-start", { source: "compact" }, /Original/),
    small.step("post-compact", { compact_summary: "Summary." }),
  ];
  return [
    { name: "Stop, 1 MB", steps: small.stop() },
    { name: "Stop, 1 MB, after a shell command", steps: small.stop("npm test 2>&1 | tail") },
    { name: "Stop, 100 MB", steps: large.stop(), versus: "Stop, 1 MB" },
    { name: "save + restore, 1 MB", steps: small.clear },
    { name: "save + restore, 100 MB", steps: large.clear, versus: "save + restore, 1 MB" },
    { name: "save + restore, 1 MB, no checkpoint", steps: afresh(cold, cold.clear) },
    { name: "parse each line, 100 MB", steps: () => [parseOnly], rounds: 3 },
    {
      name: "save + restore, 100 MB, no checkpoint",
      steps: afresh(large, large.clear),
      rounds: 3,
      versus: "parse each line, 100 MB",
    },
    { name: "/rewind, 1 MB", steps: rewindOf(small), rounds: 10 },
    { name: "/rewind, 100 MB", steps: rewindOf(large), rounds: 3, versus: "parse each line, 100 MB" },
    { name: "compaction (three hooks), 1 MB", steps: compaction },
    {
      name: "/handoff",
      steps: () => [small.step("user-prompt-expansion", { command_name: "handoff", command_args: "", prompt: "" })],
    },
    { name: "startup, 5 handoffs", steps: few.start },
    { name: "startup, 5,000 handoffs", steps: many.start, versus: "startup, 5 handoffs" },
    { name: "list, 5 handoffs", steps: few.list },
    { name: "list, 5,000 handoffs", steps: many.list, versus: "list, 5 handoffs" },
    { name: "show, 1 MB", steps: command(small, "show"), rounds: 15 },
    { name: "export, 1 MB", steps: command(small, "export"), rounds: 15 },
    {
      name: "export, 100 MB",
      steps: () => [commandStep(large.machine, "export", large.terminal.id, "-o", join(large.machine.root, "out.md"))],
      rounds: 1,
      warmUps: 0,
    },
  ];
}
