import { join } from "node:path";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../../lib/handoff/derive.ts";
import { GONE, nameOf } from "../../lib/handoff/document/handoff.ts";
import { Transcript } from "../support/transcript.ts";

const GOAL = "Add retries to the uploader";
let files = 0;

/** The sections, by name, of a conversation that opens with the goal and goes on with `work`. */
async function after(work, { goal = GOAL, ...options } = {}) {
  const transcript = new Transcript(join(process.env.HOME, `${files++}.jsonl`), "/nowhere", options);
  if (goal) transcript.user(goal);
  work(transcript);
  const { sections } = await handoffFromTranscript(transcript.path);
  return Object.fromEntries(
    sections.map(({ title, items }) => [nameOf(title), items.map((item) => item.replace(GONE, ""))]),
  );
}

const notification = (id, status) =>
  `<task-notification>\n<task-id>${id}</task-id>\n<status>${status}</status>\n</task-notification>`;

test("what the client writes in the user's role is no request", async () => {
  const { goal, requests } = await after((t) =>
    t
      .user("Expanded skill text", { isMeta: true })
      .user("Summary", { isCompactSummary: true })
      .user("Carry on", { origin: { kind: "auto-continuation" } })
      .user("<command-name>/model</command-name>\n<command-args>sonnet</command-args>")
      .user("<local-command-stdout>Set model</local-command-stdout>")
      .user("<bash-input>ls</bash-input>")
      .user(notification("a", "completed"))
      .user([
        { type: "text", text: "<ide_selection>lines</ide_selection>" },
        { type: "text", text: "Fix <b>this</b>" },
      ])
      .user("<system-reminder>Be good</system-reminder>\nAnd this")
      .command("review", "the parser"),
  );
  expect({ goal, requests }).toEqual({ goal: [GOAL], requests: ["Fix <b>this</b>", "And this", "/review the parser"] });
});

test("a greeting is not the whole goal", async () => {
  expect((await after((t) => t.reply("Hello.").user(GOAL), { goal: "hi" })).goal).toEqual(["hi", GOAL]);
});

test("a prompt typed during a turn appears once, however the client records it", async () => {
  const { requests } = await after((t) =>
    t
      .queue("enqueue", "Only queued")
      .queue("remove")
      .queue("enqueue", "Attached")
      .queue("remove")
      .record({ attachment: { type: "queued_command", prompt: "Attached" }, type: "attachment" })
      .queue("enqueue", "Taken back")
      .queue("popAll")
      .queue("enqueue", "Next turn")
      .reply("Done.")
      .queue("dequeue")
      .user("Next turn")
      .queue("enqueue", "/compact")
      .queue("enqueue", "Still waiting"),
  );
  expect(requests).toEqual(["Only queued", "Attached", "Next turn", "Still waiting"]);
});

test("answers and corrections keep their occasion", async () => {
  const { requests, failures } = await after((t) =>
    t
      .call("AskUserQuestion", {}, "answered", { answers: { "Which store?": "SQLite" } })
      .refuse("Bash", { command: "npm i" }, "use pnpm")
      .refuse("Edit", { file_path: "/nowhere/a" })
      .user("Leave that file")
      .reply("It works. Shall I add a test?")
      .user("yes please"),
  );
  expect(requests).toEqual([
    '(answering "Which store?") SQLite',
    "(refusing Bash) use pnpm",
    "(interrupting) Leave that file",
    '(replying to "Shall I add a test?") yes please',
  ]);
  expect(failures).toBeUndefined();
});

test("a reason with no marker is kept, but not put in the user's mouth", async () => {
  const { requests, blocked } = await after((t) => t.error(t.start("Bash", { command: "npm i" }), "use pnpm here"));
  expect({ requests, blocked }).toEqual({ requests: undefined, blocked: ["npm i\nuse pnpm here"] });
});

test("in a long conversation the goal, corrections and the latest requests outlast the rest", async () => {
  const { goal, requests } = await after((t) => {
    for (let n = 0; n < 300; n++) t.user(n === 20 ? "Never touch the schema" : `Step ${n}`).reply("Done.");
  });
  expect(goal).toEqual([GOAL]);
  expect(requests).toEqual(expect.arrayContaining(["Never touch the schema", "Step 299"]));
  expect(requests.length).toBeLessThan(60);
});

test("TodoWrite replaces the list, and tasks are updated one by one", async () => {
  const todos = await after((t) =>
    t.todos({ Old: "pending" }).todos({ A: "completed", B: "in_progress", C: "pending" }),
  );
  expect(todos.tasks).toEqual(["(in progress) B", "C"]);
  const { tasks } = await after((t) => {
    const ids = ["One", "Two", "Three"].map((subject) => t.start("TaskCreate", { subject }));
    for (const n of [2, 0, 1]) t.result(ids[n], `Task #${n + 1} created successfully`);
    t.call("TaskUpdate", { taskId: "1", status: "completed" }).call("TaskUpdate", { taskId: 2, subject: "Second" });
    t.call("TaskUpdate", { taskId: "3", status: "deleted" });
  });
  expect(tasks).toEqual(["Second"]);
});

test("only an accepted plan counts, as the user last edited it", async () => {
  const accept = (t) => t.call("ExitPlanMode", { plan: "Draft" }, "approved", { plan: "Edited" });
  expect((await after(accept)).plan).toEqual(["Edited"]);
  expect((await after((t) => accept(t).refuse("ExitPlanMode", { plan: "Other" }, "no").reply("OK"))).plan).toEqual([
    "Edited",
  ]);
  expect((await after((t) => t.user("Implement the following plan", { planContent: "Carried" }))).plan).toEqual([
    "Carried",
  ]);
});

test("a command fails until that same command passes", async () => {
  const noise = Array.from({ length: 200 }, (_, n) => `ok ${n} - passes`).join("\n");
  const { failures } = await after((t) =>
    t
      .fail("make lint", "error: x")
      .call("Bash", { command: "make lint" })
      .fail("grep needle a", "")
      .fail("git push", "fatal: no upstream")
      .call("Bash", { command: "git push -u origin main" })
      .fail("npm test", `${noise}\n\x1b[31mAssertionError: 2 is not 3\x1b[0m\n${noise}`)
      .call("Bash", { command: "npm test | tail" })
      .call("Bash", { command: "npm test" }, "started", { backgroundTaskId: "b1" })
      .error(t.start("Bash", { command: "rm x" }), "PreToolUse:Bash hook error: no", {
        toolDenialKind: "permission-rule",
      }),
  );
  expect(failures).toEqual([
    "$ git push\nExit code 1\nfatal: no upstream\n(a similar command passed later: git push -u origin main)",
    "$ npm test\nExit code 1\nAssertionError: 2 is not 3",
  ]);
});

test("clients before 2.0 give no exit code", async () => {
  const { failures } = await after((t) => t.error(t.start("Bash", { command: "make" }), "No rule"), {
    version: "1.0.51",
  });
  expect(failures).toEqual(["$ make\nNo rule"]);
});

test("background tasks are listed until they end or are stopped", async () => {
  const { background } = await after((t) => {
    for (const id of ["a", "b", "c"]) t.call("Bash", { command: `serve ${id}` }, "started", { backgroundTaskId: id });
    t.call("Agent", { description: "Explore" }, "launched", { isAsync: true, agentId: "d" });
    t.queue("enqueue", notification("a", "failed")).call("TaskStop", { task_id: "b" });
  });
  expect(background).toEqual(["c: serve c", "d: subagent: Explore"]);
});

test("edits count when they succeed, a subagent's too, and its other doings do not", async () => {
  const { files, tasks, failures, reply, commits } = await after((t) => {
    t.edit("a.ts")
      .edit("b.ts")
      .edit("a.ts")
      .error(t.start("Edit", { file_path: "/nowhere/failed.ts" }), "<tool_use_error>no");
    t.call("Bash", { command: "git commit -m x" }, "[main 1a2b3c4] Add retries\n 1 file changed").reply("Mine.");
    t.start("Write", { file_path: "/nowhere/unanswered.ts" });
    t.isSidechain = true;
    t.user("Inline brief").edit("inline.ts").todos({ Theirs: "pending" }).fail("make", "no").reply("Theirs.");
    t.subagent("x").user("Brief").edit("sub.ts").fail("make", "no");
  });
  expect({ files, tasks, failures, reply, commits }).toEqual({
    files: ["b.ts", "a.ts", "inline.ts", "sub.ts"],
    reply: ["Mine."],
    commits: ["1a2b3c4 Add retries"],
  });
});

test("an API error is not the last reply", async () => {
  const error = { type: "assistant", isApiErrorMessage: true, message: { model: "<synthetic>", content: "API Error" } };
  expect((await after((t) => t.reply("Real.").user("More").record(error))).reply).toEqual(["Real."]);
});

const wrongTurn = (t) => {
  t.user("WRONG request").edit("WRONG.ts").todos({ WRONG: "pending" }).fail("WRONG", "x");
  t.call("Agent", { description: "d" }, "done", { agentId: "w" }).subagent("w").edit("WRONG-sub.ts");
  t.reply("## Handoff notes\nWRONG");
};

test("a rewound branch leaves nothing, and what it had replaced comes back", async () => {
  const start = (t) => t.todos({ Kept: "pending" }).reply("First.");
  expect(JSON.stringify(await after((t) => wrongTurn(start(t)))).match(/WRONG/g)).toHaveLength(6);
  const expected = { goal: [GOAL], requests: ["Right"], tasks: ["Kept"], reply: ["First."] };
  expect(await after((t) => start(t).rewound(wrongTurn).user("Right"))).toEqual(expected);
  expect(await after((t) => start(t).rewound(wrongTurn).rewound(wrongTurn).user("Right"))).toEqual(expected);
  const attachment = { attachment: { type: "date", padding: "x".repeat(2000) }, type: "attachment" };
  expect(await after((t) => start(t).rewound(wrongTurn).record(attachment).record(attachment).user("Right"))).toEqual(
    expected,
  );
  const marker = (t) => ({ type: "last-prompt", leafUuid: t.leaf, explicit: true });
  expect(await after((t) => start(t).rewound(wrongTurn).raw(marker(t)))).toEqual({ ...expected, requests: undefined });
  const markedLate = (t) => {
    const late = marker(start(t).rewound(wrongTurn));
    t.user("Right").raw(late);
  };
  expect(await after(markedLate)).toEqual(expected);
});

test("rewinding to the very first prompt drops it, in old clients and in new", async () => {
  expect(await after((t) => t.rewound(wrongTurn).user(GOAL), { goal: "" })).toEqual({ goal: [GOAL] });
  const renumbered = (t) => {
    wrongTurn(t);
    t.user(GOAL, { turnPosition: { turnIndex: 1 } }).raw({ type: "last-prompt", leafUuid: "0", explicit: true });
  };
  expect(await after(renumbered, { goal: "" })).toEqual({ goal: [GOAL] });
});

test("late bookkeeping and a compaction are no rewinds", async () => {
  const { requests } = await after((t) => {
    const fork = t.reply("First.").leaf;
    const prompt = t.user("Second request").leaf;
    t.leaf = fork;
    t.record({ type: "system", subtype: "informational" }).leaf = prompt;
    t.reply("Second.").leaf = null;
    t.record({ type: "system", subtype: "compact_boundary" })
      .user("Summary", { isCompactSummary: true })
      .user("Third request");
  });
  expect(requests).toEqual(["Second request", "Third request"]);
});

test("wrapper tags inside a prompt are the user's words", async () => {
  const words = "Why is text after `<ide_selection>` or `<system-reminder>x</system-reminder>` dropped?";
  expect((await after((t) => t.user(`${words}\n<system-reminder>\nBe good\n</system-reminder>`))).requests).toEqual([
    words,
  ]);
});

test("a password given as an answer is not kept", async () => {
  const answers = { "What is the database password?": "hunter" };
  const { requests } = await after((t) => t.call("AskUserQuestion", {}, "answered", { answers }));
  expect(requests).toEqual(['(answering "What is the database password?") [redacted]']);
});

test("a command that only starts with a probe is a real failure", async () => {
  const { failures } = await after((t) =>
    t.fail("ls dist && npm test", "x").fail("grep 'a|b' x | head", "").fail("make", "y"),
  );
  expect(failures.map((item) => item.split("\n")[0])).toEqual(["$ ls dist && npm test", "$ make"]);
});
